"""The C kernel as a solver. Where it is missing, or a number is beyond it, Python takes over."""

from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any
from warnings import warn

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import NumberLike, Puzzle, Value
from sumgolf.game.rules import FOUR_OPERATIONS, Rules
from sumgolf.limits import Budget, Limits

SUPPORTS = FOUR_OPERATIONS

AVAILABLE = False

try:
    import sumgolf.solvers._kernel as _kernel

    AVAILABLE = True
except ModuleNotFoundError:
    pass
except ImportError as error:
    warn(f"the C kernel failed to load, so Python takes over: {error}", RuntimeWarning, 1)


class BeyondKernel(Exception):
    """The kernel is missing, or a number or a rule is outside its range."""


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target with as few numbers as the rules allow, or None."""
    started = monotonic()
    if AVAILABLE:
        try:
            return in_kernel(puzzle.numbers, puzzle.target, rules, limits)
        except (OverflowError, TypeError):
            pass
    from sumgolf.solvers import meeting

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
    except (TimeoutError, MemoryError) as limit:
        raise _exceeded(type(limit), limits) from None
    return None if postfix is None else Expression(postfix)


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class _Printed(Expression):
    """An expression with its text from the kernel, since printing takes as long as listing."""

    _text: str

    def __str__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self.postfix == other.postfix

    __hash__ = Expression.__hash__

    def __reduce__(self) -> tuple[object, ...]:
        return Expression, (self.postfix,)


def solutions(puzzle: Puzzle, rules: Rules, distinct: str, budget: Budget) -> list[Expression]:
    """The listing of `sumgolf.distinct`. It raises BeyondKernel where Python must take over."""
    try:
        return list(map(_Printed, *_ask("solutions", puzzle, rules, budget, distinct)))
    except (TimeoutError, MemoryError) as limit:
        raise _exceeded(type(limit), budget.limits) from None


def nearest(puzzle: Puzzle, rules: Rules, budget: Budget) -> Expression | None:
    """The search of `closest.py`. It raises BeyondKernel where Python must take over."""
    postfix, limit = _ask("closest", puzzle, rules, budget)
    best = Expression(postfix) if postfix else None
    if limit is None:
        return best
    error = _exceeded(limit, budget.limits)
    error.best = best
    raise error


def _exceeded(limit: type[Exception], limits: Limits) -> LimitExceeded:
    return limits.out_of_time() if limit is TimeoutError else limits.out_of_memory()


def _ask(function: str, puzzle: Puzzle, rules: Rules, budget: Budget, *options: object) -> Any:
    if not AVAILABLE:
        raise BeyondKernel
    numbers, target = puzzle
    given = numbers, target.numerator, target.denominator, rules.departures
    limits = budget.deadline - monotonic(), budget.memory, budget.limits.threads
    try:
        return getattr(_kernel, function)(*given, *limits, *options)
    except (OverflowError, TypeError, NotImplementedError):
        raise BeyondKernel from None
