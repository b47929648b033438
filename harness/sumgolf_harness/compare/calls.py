"""Measure the library's functions, as a program calls them."""

from collections.abc import Iterable, Sequence

import sumgolf
from sumgolf.census import census
from sumgolf.checking import verify
from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC
from sumgolf.limits import Limits
from sumgolf_harness.compare.solving import UNTIMED
from sumgolf_harness.compare.workload import REPEAT_THREADS_FOR, Measurement, threads_of, timed


def list_solutions(puzzles: Sequence[Puzzle], _contender: str) -> Measurement:
    """Every distinct solution of each puzzle."""
    seconds, lists = timed(lambda: [sumgolf.solutions(*puzzle) for puzzle in puzzles])
    pairs = [(each, puzzle) for found, puzzle in zip(lists, puzzles, strict=True) for each in found]
    return Measurement(seconds, f"{len(pairs):,} solutions", _all_valid(pairs))


def generate_puzzles(count: int, _contender: str) -> Measurement:
    """Different solvable puzzles of four numbers."""
    seconds, made = timed(
        lambda: list(sumgolf.generate(count, seed=0, cards="1-100", target=range(1, 101)))
    )
    puzzles = [Puzzle(each.numbers, each.target) for each in made]
    valid = _all_valid(zip((each.expression for each in made), puzzles, strict=True))
    return Measurement(seconds, f"{len(made):,} puzzles", valid and len(set(puzzles)) == count)


def take_census(contender: str) -> Measurement:
    """Every Countdown game."""
    limits = Limits(UNTIMED, threads=threads_of(contender))
    seconds, counts = timed(lambda: census("countdown", limits=limits), REPEAT_THREADS_FOR)
    return Measurement(seconds, f"{counts.solvable:,} solvable", claim=str(counts.solvable))


def _all_valid(pairs: Iterable[tuple[Expression, Puzzle]]) -> bool:
    return all(verify(str(expression), puzzle, CLASSIC) for expression, puzzle in pairs)
