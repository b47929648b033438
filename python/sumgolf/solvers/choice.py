"""`solve`: the fastest exact search that is installed and supports the rules."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from sumgolf.errors import InputError
from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import NumberLike, Puzzle, TargetLike, make_puzzle
from sumgolf.game.rules import EVERY_RULE, Rules, Support, as_rules, choose
from sumgolf.limits import DEFAULT_LIMITS, Limits
from sumgolf.solvers import merging, native
from sumgolf.solvers.merging import Search


class Solver:
    """Some searches, from the fastest to the most general, each with the rules that it supports."""

    def __init__(self, *searches: tuple[Support, Search]) -> None:
        self.searches = searches
        self.supports = searches[-1][0]

    def __call__(self, puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
        return choose(rules, *self.searches)(puzzle, rules, limits)


def _later(module: str, name: str = "solve") -> Search:
    """A search that is imported at its first use, since the kernel answers most programs alone."""

    def search(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
        found: Search = getattr(import_module(f"{__package__}.{module}"), name)
        return found(puzzle, rules, limits)

    return search


_NATIVE = native.SUPPORTS, partial(merging.solve, native.solve)
_MEETING = merging.SUPPORTS, partial(merging.solve, _later("meeting"))

SOLVERS = {
    "auto": Solver(_NATIVE, (EVERY_RULE, _later("general", "four_operations_first"))),
    "reference": Solver((EVERY_RULE, _later("reference"))),
    "python": Solver(_MEETING, (EVERY_RULE, _later("general"))),
    "native": Solver(_NATIVE),
}

solve_puzzle = SOLVERS["auto"]
"""`solve`, for a puzzle that has been checked."""


def solve(
    numbers: Iterable[NumberLike],
    target: TargetLike,
    rules: Rules | str = "classic",
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Expression | None:
    """An expression that makes the target, or None if there is provably none.

    Raises LimitExceeded if time or memory runs out first, and InputError for a bad puzzle.
    """
    chosen = as_rules(rules)
    # Checking a small hand takes half as long as solving it, and the kernel accepts no bad one,
    # nor any rule that it lacks.
    if (
        native.AVAILABLE
        and type(target) is int
        and (type(numbers) is list or type(numbers) is tuple)
        and 0 < len(numbers) <= merging.FEW
    ):
        try:
            return native.in_kernel(tuple(numbers), target, chosen, limits)
        except (TypeError, OverflowError, InputError):
            pass
    return solve_puzzle(make_puzzle(numbers, target), chosen, limits)
