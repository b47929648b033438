"""The triangle hole: how many ways ten numbers give the 4,4,5 triangle equal sides."""

from random import Random

from sumgolf.triangle import count_arrangements
from sumgolf_harness.judge.cases import Case, Hole
from sumgolf_harness.judge.entries import BUNDLE

SLOTS = 10
NUMBERS = range(21)


def cases(random: Random) -> list[Case]:
    """The digits, and two fresh sets of numbers, each in a random order."""
    return [_case(random.sample(pool, SLOTS)) for pool in (range(SLOTS), NUMBERS, NUMBERS)]


def answer(text: str) -> str:
    """The right line for some numbers."""
    return str(count_arrangements([int(word) for word in text.split()]))


def _case(numbers: list[int]) -> Case:
    text = " ".join(map(str, numbers)) + "\n"
    count = answer(text)
    return Case(text, lambda line: None if line == count else f"there are {count} arrangements")


HOLE = Hole(cases, answer, BUNDLE / "triangle/README.md")
