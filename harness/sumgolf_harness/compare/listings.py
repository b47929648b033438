"""The workloads that ask more of a puzzle than one solution: all of them, or the closest value."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING

import sumgolf
from sumgolf.checking import verify
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC, COUNTDOWN, Rules
from sumgolf.limits import Limits
from sumgolf_harness.compare.workload import Measurement, Workload, threads_of, timed

if TYPE_CHECKING:
    from sumgolf.distinct.listing import Distinct

_TILES = (*range(1, 11), *range(1, 11), 25, 50, 75, 100)
_UNTIMED = 10.0**6


def list_solutions(puzzles: Sequence[Puzzle], distinct: "Distinct", _contender: str) -> Measurement:
    """Every different solution of each puzzle, as text."""
    seconds, lists = timed(
        lambda: [list(map(str, sumgolf.solutions(*each, distinct=distinct))) for each in puzzles]
    )
    pairs = [(text, puzzle) for texts, puzzle in zip(lists, puzzles, strict=True) for text in texts]
    valid = all(verify(text, puzzle, CLASSIC) for text, puzzle in pairs)
    return Measurement(seconds, f"{len(pairs):,} solutions", valid)


def come_closest(puzzles: Sequence[Puzzle], rules: Rules, contender: str) -> Measurement:
    """The nearest value for each puzzle."""
    limits = Limits(_UNTIMED, threads=threads_of(contender))
    seconds, found = timed(
        lambda: [sumgolf.closest(*puzzle, rules, limits=limits) for puzzle in puzzles]
    )
    pairs = [(way, puzzle) for way, puzzle in zip(found, puzzles, strict=True) if way]
    valid = len(pairs) == len(puzzles) and all(
        verify(str(way), puzzle._replace(target=way.value), rules) for way, puzzle in pairs
    )
    misses = [abs(way.value - puzzle.target) for way, puzzle in pairs]
    answer = f"{misses.count(0):,} exact"
    return Measurement(seconds, answer, valid, claim=" ".join(map(str, misses)))


def rate_puzzles(count: int, _contender: str) -> Measurement:
    """Countdown games, each with its difficulty."""

    def rated() -> list[float]:
        return [each.difficulty for each in sumgolf.generate(count, seed=0, cards="countdown")]

    seconds, difficulties = timed(rated)
    return Measurement(seconds, f"{len(difficulties):,} puzzles", claim=str(sum(difficulties)))


def listing_workloads(hands: Sequence[Puzzle]) -> Iterator[Workload]:
    """The listing, the closest value, and the difficulties that rest on the listing."""
    description = "All distinct solutions of every hand of four cards."
    measure = partial(list_solutions, hands, "human")
    yield Workload("solutions", description, ("solutions()",), measure, len(hands))
    for size, target in (6, 24), (7, 100):
        description = f"All solutions of 1 to {size}, to {target}, that differ as algebra."
        measure = partial(list_solutions, [Puzzle(tuple(range(1, size + 1)), target)], "algebraic")
        yield Workload(f"solutions-{size}", description, ("solutions()",), measure)
    random = Random(0)
    games = [Puzzle(tuple(random.sample(_TILES, 6)), random.randint(101, 999)) for _ in range(2000)]
    measure = partial(come_closest, games, COUNTDOWN)
    yield Workload("closest", "Random Countdown games.", ("closest()",), measure, len(games))
    measure = partial(come_closest, [Puzzle(tuple(range(1, 10)), 10**9)], CLASSIC)
    field = ("closest()", "closest(), 2 threads")
    yield Workload("closest-9", "1 to 9, to 1000000000.", field, measure)
    measure = partial(rate_puzzles, 500)
    yield Workload(
        "difficulty", "Countdown games, generated and rated.", ("generate()",), measure, 500
    )
