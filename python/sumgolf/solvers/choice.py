"""`solve`: the fastest exact search that is installed."""

from collections.abc import Iterable
from functools import partial
from typing import SupportsIndex

from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import TargetLike, make_puzzle
from sumgolf.game.rules import Rules, as_rules
from sumgolf.limits import DEFAULT_LIMITS, Limits
from sumgolf.solvers import merging, native

solve_puzzle: merging.Solver = partial(merging.solve, native.solve)
"""`solve`, for a puzzle that has been checked."""


def solve(
    numbers: Iterable[SupportsIndex],
    target: TargetLike,
    rules: Rules | str = "classic",
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Expression | None:
    """An expression that makes the target, or None if there is provably none.

    Raises LimitExceeded if time or memory runs out first, and InputError for a bad puzzle.
    """
    chosen = as_rules(rules)
    # Checking a small hand takes half as long as solving it, and the kernel accepts no bad one.
    if (
        native.AVAILABLE
        and type(target) is int
        and (type(numbers) is list or type(numbers) is tuple)
        and 0 < len(numbers) <= merging.FEW
    ):
        try:
            return native.in_kernel(tuple(numbers), target, chosen, limits)
        except (TypeError, OverflowError):
            pass
    return solve_puzzle(make_puzzle(numbers, target), chosen, limits)
