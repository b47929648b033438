"""The vocabulary of the comparison."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from sumgolf.game.rules import Rules
from sumgolf_harness.engines.registry import FORMS

T = TypeVar("T")

Outcome: TypeAlias = Literal[
    "verified", "unconfirmed", "wrong", "disagrees", "out of time", "skipped", "failed"
]

REPEAT_FOR = 0.3
REPEAT_THREADS_FOR = 4.0  # a run on two threads needs both cores quiet, so it gets more tries
_MOST_REPEATS = 20


class Measurement(NamedTuple):
    """One contender's run.

    `answer` sums up what it found. `claim` is the part that only another engine can confirm, such
    as which puzzles are impossible; it is None where everything was verified on the spot.
    """

    seconds: float
    answer: str
    valid: bool = True
    claim: str | None = None
    peak_memory: int | None = None
    inferences: int | None = None


class Workload(NamedTuple):
    """Some work, who takes part, and how to measure one of them.

    A contender is an engine's name, with any variant after a comma: `native, 2 threads`.
    `size` is the count of numbers in a hard instance. Work that has `rules` is open to any engine.
    """

    name: str
    description: str
    contenders: Sequence[str]
    measure: Callable[[str], Measurement]
    items: int = 1
    size: int | None = None
    rules: Rules | None = None


class Result(NamedTuple):
    """A row of the report. Without a measurement, `note` says why."""

    workload: Workload
    contender: str
    outcome: Outcome
    measurement: Measurement | None = None
    note: str = ""


class OutOfReach(Exception):
    """A contender does not take this work."""


def engine_of(contender: str) -> str:
    """The engine behind a contender. Variants of one engine cannot confirm each other."""
    return contender if contender.startswith(FORMS) else contender.partition(",")[0]


def threads_of(contender: str) -> int:
    """The threads or jobs of a contender such as `native, 2 threads`."""
    count = contender.removeprefix(engine_of(contender)).removeprefix(", ").partition(" ")[0]
    return int(count) if count.isdigit() else 1


def timed(work: Callable[[], T], repeat_for: float = REPEAT_FOR) -> tuple[float, T]:
    """Wall seconds and the result. The work is repeated for some seconds, and its best counts."""
    times: list[float] = []
    while True:
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
        if sum(times) >= repeat_for or len(times) == _MOST_REPEATS:
            return min(times), result
