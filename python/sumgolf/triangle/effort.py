"""What a method spends: candidates examined and time, and how far it has come."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

from sumgolf.limits import Budget, Limits

Item = TypeVar("Item")
Progress: TypeAlias = Callable[[int, int], None]

UNTIMED = Limits(seconds=math.inf)

_BETWEEN_CHECKS = 1024
_PROGRESS_STEPS = 10_000


class Effort:
    """Counts one run's candidates, keeps it to its limits, and reports (done, total)."""

    def __init__(self, limits: Limits = UNTIMED, progress: Progress | None = None) -> None:
        self.limits = limits
        self.candidates = 0
        self._budget = Budget(limits)
        self._progress = progress
        self.done, self.total = 0, 1

    def examine(self, candidates: Iterable[Item]) -> Iterator[Item]:
        """The candidates, counted as they pass."""
        for candidate in candidates:
            self.candidates += 1
            if not self.candidates % _BETWEEN_CHECKS:
                self.check()
            yield candidate

    def stages(self, stages: Iterable[Item], total: int) -> Iterator[Item]:
        """The items of a method's outermost loop, by which its progress is told."""
        self.total = total
        for self.done, stage in enumerate(stages):
            yield stage

    def advance(self, work: int) -> None:
        """Note that so much more of the total is done."""
        self.done += work
        self.check()

    def check(self) -> None:
        """Report progress, and raise if the time is up."""
        if self._progress:
            self._progress(_PROGRESS_STEPS * self.done // (self.total or 1), _PROGRESS_STEPS)
        self._budget.spend()
