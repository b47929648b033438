"""The triangle hole: how many ways ten numbers give the 4,4,5 triangle equal sides."""

from collections.abc import Iterator
from random import Random

from sumgolf.triangle import count_arrangements

SLOTS = 10
NUMBERS = range(21)


def cases(random: Random) -> Iterator[str]:
    """A set of each family, in a random order, and three to a run."""
    for numbers in _sets(random):
        yield " ".join(map(str, random.sample(numbers, SLOTS)))


def _sets(random: Random) -> Iterator[list[int]]:
    def with_others(kept: list[int], pool: range) -> list[int]:
        return kept + random.sample([n for n in pool if n not in kept], SLOTS - len(kept))

    def solvable(kept: list[int], pool: range) -> list[int]:
        while not count_arrangements(numbers := with_others(kept, pool)):
            pass
        return numbers

    yield solvable([0], NUMBERS[:11])  # the least sums, and the greatest counts
    yield solvable([NUMBERS[0], NUMBERS[-1]], NUMBERS)
    # One odd number is on one side or on two, so the sums cannot all be equal.
    yield with_others([random.choice(NUMBERS[1::2])], NUMBERS[::2])
    yield solvable([NUMBERS[-1]], NUMBERS[-12:])  # the greatest sums
    yield solvable([], NUMBERS[1:])
    yield solvable([], NUMBERS[::2])


def answer(text: str) -> str:
    """The right line for some numbers."""
    return str(count_arrangements([int(word) for word in text.split()]))
