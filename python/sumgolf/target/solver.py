"""`solve`: the fastest exact search that is installed and covers the rules."""

from collections.abc import Iterable
from typing import SupportsIndex

from sumgolf.limits import DEFAULT_LIMITS, Limits
from sumgolf.target import native, search, shrinking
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
    chosen = as_rules(rules)
    return shrinking.solve(fastest_search(chosen), make_puzzle(numbers, target), chosen, limits)


def fastest_search(rules: Rules) -> shrinking.Solver:
    """The C kernel where it is installed and covers the rules, else the search in Python."""
    return native.solve if native.AVAILABLE and native.covers(rules) else search.solve
