"""A faulty solver: it takes in one number at a time, so it never finds (a+b)*(c+d)."""

from fractions import Fraction
from itertools import permutations


def solve(numbers, target):
    for first, *rest in set(permutations(numbers)):
        made = {Fraction(first): str(first)}
        for number in rest:
            made = dict(step for item in made.items() for step in steps(*item, number))
        if target in made:
            return made[target]
    return None


def steps(value, text, number):
    yield value + number, f"({text}+{number})"
    yield value * number, f"({text}*{number})"
    yield value - number, f"({text}-{number})"
    yield number - value, f"({number}-{text})"
    if number:
        yield value / number, f"({text}/{number})"
    if value:
        yield number / value, f"({number}/{text})"
