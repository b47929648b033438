"""`solve`: the fastest exact search that is installed."""

from collections.abc import Iterable
from typing import SupportsIndex

from sumgolf.limits import DEFAULT_LIMITS, Limits
from sumgolf.target import native, shrinking
from sumgolf.target.expression import Expression
from sumgolf.target.puzzle import TargetLike, make_puzzle
from sumgolf.target.rules import Rules, as_rules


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
    return shrinking.solve(native.solve, make_puzzle(numbers, target), as_rules(rules), limits)
