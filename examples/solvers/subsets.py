"""A right solver, as a program: it reads a contest file, and prints an answer a line."""

import sys
from fractions import Fraction
from functools import cache
from itertools import combinations, product


@cache
def values(hand):
    """An expression for each value that a sorted hand makes."""
    if len(hand) == 1:
        return {hand[0]: f"({hand[0]})" if hand[0] < 0 else str(hand[0])}
    made = {}
    for part in {part for size in range(1, len(hand)) for part in combinations(hand, size)}:
        rest = list(hand)
        for number in part:
            rest.remove(number)
        for (a, left), (b, right) in product(values(part).items(), values(tuple(rest)).items()):
            results = {"+": a + b, "-": a - b, "*": a * b} | ({"/": a / b} if b else {})
            made |= {value: f"({left}{sign}{right})" for sign, value in results.items()}
    return made


lines = sys.stdin.read().splitlines()
for numbers, target in zip(lines[1::3], lines[2::3], strict=True):
    hand = tuple(sorted(map(Fraction, numbers.split())))
    print(values(hand).get(Fraction(target), "impossible"))
