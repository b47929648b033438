"""A right solver, as a function: combine any two numbers, exactly, until one is left."""

from fractions import Fraction
from itertools import permutations


def solve(numbers, target):
    return search([(Fraction(number), str(number)) for number in numbers], target)


def search(items, target):
    if len(items) == 1:
        return items[0][1] if items[0][0] == target else None
    for i, j in permutations(range(len(items)), 2):
        (a, left), (b, right) = items[i], items[j]
        rest = [item for k, item in enumerate(items) if k not in (i, j)]
        results = {"+": a + b, "*": a * b} if i < j else {}
        results |= {"-": a - b, "/": a / b} if b else {"-": a - b}
        for sign, value in results.items():
            if found := search([*rest, (value, f"({left}{sign}{right})")], target):
                return found
    return None
