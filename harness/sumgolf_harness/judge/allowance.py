"""What a program may use, and the record of what it did."""

import signal
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from sumgolf.limits import GB, MB

Verdict: TypeAlias = Literal["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"]


@dataclass(frozen=True, slots=True)
class Allowance:
    """Seconds, bytes and threads, for a program and its children together.

    The seconds are CPU time, unless `by_the_clock`. The defaults are those of every hole.
    """

    seconds: float = 60.0
    memory: int = 2 * GB
    output: int = MB
    errors: int = MB
    threads: int = 64
    by_the_clock: bool = False


HOLE_ALLOWANCE = Allowance()


class Fault(NamedTuple):
    """Why a run does not count, whatever it printed."""

    verdict: Verdict
    reason: str


class Run(NamedTuple):
    """What a program printed, its CPU seconds and peak bytes, and its fault if it has one."""

    output: str
    errors: str
    seconds: float
    peak_memory: int
    fault: Fault | None


def size_text(size: int) -> str:
    """A number of bytes, in the largest unit that it fills."""
    for name, unit in ("GB", GB), ("MB", MB), ("KB", 1 << 10):
        if size >= unit:
            return f"{size / unit:.4g} {name}"
    return f"{size} bytes"


def exit_fault(code: int) -> Fault | None:
    """The fault in an exit code. A shell reports a signal as 128 more than its number."""
    number = -code if code < 0 else code - 128
    if number in set(signal.Signals):
        return Fault("RTE", f"was ended by {signal.Signals(number).name}")
    return Fault("RTE", f"exited with code {code}") if code else None
