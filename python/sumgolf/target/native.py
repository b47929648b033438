"""The C kernel as a solver."""

from sumgolf.limits import Limits
from sumgolf.target import search
from sumgolf.target.expression import Expression
from sumgolf.target.puzzle import Puzzle
from sumgolf.target.rules import CLASSIC, COUNTDOWN, Rules

AVAILABLE: bool = False


def covers(rules: Rules) -> bool:
    """Whether the kernel plays by these rules."""
    return rules in (CLASSIC, COUNTDOWN)


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target, or None if there is none."""
    return search.solve(puzzle, rules, limits)
