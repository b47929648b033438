"""The C kernel as a solver. Where it is missing, or the numbers outgrow it, Python takes over."""

from functools import partial
from time import monotonic
from typing import SupportsIndex

from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers import meeting

try:
    from sumgolf.solvers import _kernel

    AVAILABLE = True
except ImportError:
    AVAILABLE = False


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target with as few numbers as the rules allow, or None."""
    started = monotonic()
    if AVAILABLE:
        try:
            return in_kernel(puzzle.numbers, puzzle.target, rules, limits)
        except OverflowError:
            pass
    return Budget(limits, started).lend(partial(meeting.solve, puzzle, rules))


def in_kernel(
    numbers: tuple[SupportsIndex, ...], target: Value, rules: Rules, limits: Limits
) -> Expression | None:
    """The kernel alone. It raises OverflowError out of its range, and TypeError for no integer."""
    try:
        postfix = _kernel.solve(
            numbers,
            target.numerator,
            target.denominator,
            rules.use,
            rules.steps,
            rules.zero_factor,
            rules.zero_numerator,
            limits.seconds,
            limits.memory,
            limits.threads,
        )
    except TimeoutError:
        raise limits.out_of_time() from None
    except MemoryError:
        raise limits.out_of_memory() from None
    return None if postfix is None else Expression(postfix)
