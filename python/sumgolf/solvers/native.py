"""The C kernel as a solver. Where it is missing, or a number is beyond it, Python takes over."""

from functools import partial
from time import monotonic
from warnings import warn

from sumgolf.errors import InputError
from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import NumberLike, Puzzle, Value
from sumgolf.game.rules import FOUR_OPERATIONS, Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers import meeting

SUPPORTS = FOUR_OPERATIONS

AVAILABLE = False

try:
    import sumgolf.solvers._kernel as _kernel

    AVAILABLE = True
except ModuleNotFoundError:
    pass
except ImportError as error:
    warn(f"the C kernel failed to load, so Python takes over: {error}", RuntimeWarning, 1)


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target with as few numbers as the rules allow, or None."""
    started = monotonic()
    if AVAILABLE:
        try:
            return in_kernel(puzzle.numbers, puzzle.target, rules, limits)
        except (OverflowError, TypeError):
            pass
    return Budget(limits, started).lend(partial(meeting.solve, puzzle, rules))


def in_kernel(
    numbers: tuple[NumberLike, ...], target: Value, rules: Rules, limits: Limits
) -> Expression | None:
    """The kernel alone. It raises OverflowError out of its range, and TypeError for no integer."""
    try:
        top, bottom = target.numerator, target.denominator
        postfix = _kernel.solve(
            numbers, top, bottom, rules.departures, limits.seconds, limits.memory, limits.threads
        )
    except NotImplementedError as refusal:
        raise InputError(SUPPORTS.refusal(rules) or str(refusal)) from None
    except TimeoutError:
        raise limits.out_of_time() from None
    except MemoryError:
        raise limits.out_of_memory() from None
    return None if postfix is None else Expression(postfix)
