"""`solve`: the fastest exact search that is installed and supports the rules."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.expression import Expression, as_answer
from sumgolf.game.puzzle import NumberLike, Puzzle, TargetLike, make_puzzle
from sumgolf.game.rules import CLASSIC, EVERY_RULE, Rules, Support, as_rules, choose
from sumgolf.limits import DEFAULT_LIMITS, MB, Budget, Limits
from sumgolf.solvers import backward, meeting, merging, native, reference, tables
from sumgolf.solvers.merging import Search

_MOST_TO_MEET = 10
_SHORT_SEARCH = 8 * MB  # unlike a time, this ends a search at the same place on every machine


class Solver:
    """Some searches, from the fastest to the most general, each with the rules that it supports."""

    def __init__(self, *searches: tuple[Support, Search]) -> None:
        self.searches = searches
        self.supports = searches[-1][0]

    def __call__(self, puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
        return choose(rules, *self.searches)(puzzle, rules, limits)


def _with_some_operations(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """Meeting proves sooner, but among many numbers a short search backwards finds sooner."""
    if len(puzzle.numbers) <= _MOST_TO_MEET:
        return meeting.solve(puzzle, rules, limits)
    budget, short = Budget(limits), replace(limits, memory=min(limits.memory, _SHORT_SEARCH))
    with suppress(LimitExceeded):
        return backward.solve(puzzle, rules, short)
    return budget.lend(partial(meeting.solve, puzzle, rules))


def _four_operations_first(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """Among many numbers, merging finds sooner, and what solves a narrower game solves this one."""
    search = choose(rules, *_GENERAL)
    is_wider = rules.order == "any" and rules.operators.startswith(CLASSIC.operators)
    if len(puzzle.numbers) <= _MOST_TO_MEET or not is_wider:
        return search(puzzle, rules, limits)
    steps = "positive" if rules.steps == "natural" else rules.steps
    narrower = Rules(rules.use, steps, rules.zero_factor, rules.zero_numerator)
    budget = Budget(limits)
    found = merging.try_merged(native.solve, puzzle, narrower, budget)
    if found and found.obeys(rules):
        return as_answer(found.postfix, rules)
    return budget.lend(partial(search, puzzle, rules))


_NATIVE = native.SUPPORTS, partial(merging.solve, native.solve)
_MEETING = merging.SUPPORTS, partial(merging.solve, meeting.solve)
_GENERAL = (
    (meeting.SUPPORTS, _with_some_operations),
    (backward.SUPPORTS, backward.solve),
    (tables.SUPPORTS, tables.solve),
)

SOLVERS = {
    "auto": Solver(_NATIVE, (EVERY_RULE, _four_operations_first)),
    "reference": Solver((reference.SUPPORTS, reference.solve)),
    "python": Solver(_MEETING, *_GENERAL),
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
