"""Seeded puzzles of the kinds on which solvers go wrong."""

from collections.abc import Iterator
from random import Random

from sumgolf.game.operators import ARITHMETIC, calculate
from sumgolf.game.puzzle import Puzzle, Value, simplest

_SIZES = (1, 2, 3, 3, 3, *[4] * 14, 5)
_WORD_EDGES = (2**31, 2**32, 2**53, 2**61 - 1, 2**63, 2**64, 10**18)


def random_puzzles(count: int, seed: int) -> Iterator[Puzzle]:
    """Mostly small numbers with zeros and repeats; some are negative, and some are huge."""
    random = Random(seed)
    for _ in range(count):
        edge = random.choice(_WORD_EDGES)
        huge = [edge - 1, edge, edge + 1, -edge, 1, 2, 3]
        pools = [[0, 0, 1, 2, 3], [*range(14)], [*range(101)], [*range(-9, 10)], huge]
        pool = random.choices(pools, weights=(3, 8, 5, 2, 2))[0]
        numbers = tuple(random.choices(pool, k=random.choice(_SIZES)))
        yield Puzzle(numbers, _target(numbers, random))


def _target(numbers: tuple[int, ...], random: Random) -> Value:
    """A small target, a value that the numbers make, or a near miss of one."""
    if random.random() < 0.4:
        return random.choice((0, 1, 24, random.randrange(100)))
    values: list[Value] = list(numbers)
    while len(values) > 1:
        random.shuffle(values)
        left, right = values.pop(), values.pop()
        values.append(calculate(left, random.choice(ARITHMETIC if right else "+-*"), right))
    value = max(values[0], -values[0]) if min(numbers) >= 0 else values[0]
    return simplest(value + random.choice((0, 0, 0, 1)))
