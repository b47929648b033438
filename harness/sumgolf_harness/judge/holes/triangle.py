"""The triangle hole: how many ways ten numbers give the 4,4,5 triangle equal sides."""

from random import Random

from sumgolf.triangle import count_arrangements
from sumgolf_harness.judge.cases import Case

SLOTS = 10
NUMBERS = range(21)


def cases(random: Random) -> list[Case]:
    """The digits, and two fresh sets of numbers, each in a random order."""
    return [_case(random.sample(pool, SLOTS)) for pool in (range(SLOTS), NUMBERS, NUMBERS)]


def _case(numbers: list[int]) -> Case:
    count = count_arrangements(numbers)
    return Case(
        " ".join(map(str, numbers)) + "\n",
        lambda answer: None if answer == str(count) else f"there are {count} arrangements",
    )
