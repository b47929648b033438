"""The C kernel. Its functions release the GIL for all but the smallest work. They raise
OverflowError for input that is outside the kernel's range, TimeoutError or MemoryError at a limit,
and whatever a signal handler raises.
"""

from array import array
from collections.abc import Callable

from sumgolf.game.expression import Postfix

def solve(
    numbers: tuple[object, ...],
    target_numerator: int,
    target_denominator: int,
    departures: tuple[tuple[str, object], ...],
    seconds: float,
    memory: int,
    threads: int,
    /,
) -> Postfix | None:
    """A solution with the fewest numbers, or None.

    `departures` names each field of `Rules` that differs from classic, with its value. A field or
    a value that the kernel does not know raises NotImplementedError.
    """

def closest(
    numbers: tuple[object, ...],
    target_numerator: int,
    target_denominator: int,
    departures: tuple[tuple[str, object], ...],
    seconds: float,
    memory: int,
    threads: int,
    may_be_exact: bool,
    /,
) -> tuple[Postfix, type[TimeoutError | MemoryError] | None]:
    """The best expression, empty if there is none, and the limit that ended the search, if any."""

def solutions(
    numbers: tuple[object, ...],
    target_numerator: int,
    target_denominator: int,
    departures: tuple[tuple[str, object], ...],
    seconds: float,
    memory: int,
    threads: int,
    distinct: str,
    /,
) -> list[Postfix]:
    """The simplest solution of each class, in order: `algebraic`, `human` or `rated` classes."""

def census(
    hands: array[int],
    size: int,
    use_all: bool,
    first_target: int,
    by_hand: array[int],
    by_target: array[int],
    seconds: float,
    memory: int,
    threads: int,
    progress: Callable[[int], object],
    /,
) -> None:
    """Count, in steps that give positive integers, the consecutive targets that hands make.

    The arrays are of type `q`. `hands` holds sorted hands of one size, end to end. `by_hand` is
    set and `by_target` is added to. `progress` gets the number of hands begun, rounded up. The time
    limit is for each hand.
    """
