"""The C kernel. Its functions release the GIL for all but the smallest work. They raise
OverflowError for input that is outside the kernel's range, TimeoutError or MemoryError at a limit,
and whatever a signal handler raises.
"""

from array import array
from collections.abc import Callable
from typing import Literal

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
) -> tuple[list[Postfix], list[str]]:
    """The simplest solution of each `algebraic`, `human` or `rated` class, and their texts."""

def sweep(
    hands: memoryview,
    departures: tuple[tuple[str, object], ...],
    method: Literal["positive steps", "any step", "every way"],
    largest: int,
    first_target: int,
    marks: memoryview,
    seconds: memoryview,
    memory: int,
    threads: int,
    progress: Callable[[int], object],
    /,
) -> None:
    """One pass over some hands, with tables of up to `largest` numbers; see kernel/sweep.h.

    `hands` holds sorted hands of one size, end to end, as type `q`. `marks` has a row of bytes for
    each, one for each consecutive target. `seconds`, of type `d`, has the time left for each, and
    is counted down. `progress` gets the number of hands begun, rounded up.
    """

def marks(count: int, /) -> bytearray:
    """So many open marks, with fewer page faults than `bytearray(count)`."""

def count(marks: bytearray, by_hand: array[int], by_target: array[int], /) -> None:
    """Add the made marks to the counts by hand (type `q`) and by target (type `H`)."""

def values(
    numbers: tuple[object, ...],
    departures: tuple[tuple[str, object], ...],
    largest: int,
    everything: bool,
    least: int,
    most: int,
    seconds: float,
    memory: int,
    /,
) -> bytes:
    """Every value of a hand, or else its integers from `least` to `most`.

    They come in no order, each as a numerator and a denominator of type `q`.
    """
