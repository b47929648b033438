"""What a count will tabulate and how much memory that takes, known before any table exists."""

import sys
from dataclasses import dataclass

from sumgolf.errors import LimitExceeded
from sumgolf.limits import MB
from sumgolf.triangle.effort import Effort
from sumgolf.triangle.puzzle import Triangle
from sumgolf.triangle.shares import Deal, Share, Window, largest_cell

_INTERPRETER = 64 * MB  # Python, numpy and a progress bar
_LARGEST_HEAP_BLOCK = 32 * MB  # the allocator may hold on to a few freed blocks up to this size
_PER_WINDOW = 1024  # a share and its window in the plan, or a table's own objects
_WORD = 8
_INTEGER_OVERHEAD = 24  # a Python integer's spare digit, and the allocator's rounding
_SCRATCH_TABLES = 8  # a reordered table and a join's temporaries, besides its digits


@dataclass(frozen=True, slots=True)
class Step:
    """The tables that hold the deals of the first `dealt` numbers, and a bound on their cells."""

    deal: Deal
    dealt: int
    windows: dict[Share, Window]
    largest: int

    @classmethod
    def of(cls, deal: Deal, dealt: int) -> "Step":
        """The step that deals so many numbers."""
        windows = deal.windows(dealt)
        return cls(deal, dealt, windows, max(map(largest_cell, windows), default=0))

    @property
    def cells(self) -> int:
        """How many cells its tables have."""
        return sum(window.size for window in self.windows.values())

    def memory(self, levels: int) -> int:
        """A bound on the bytes of so many levels of this size, and of the work on one table."""
        boxed = self.largest.bit_length() > 8 * _WORD
        cell = _WORD + (sys.getsizeof(self.largest) + _INTEGER_OVERHEAD if boxed else 0)
        widest = max((window.size for window in self.windows.values()), default=0)
        scratch = widest * (_SCRATCH_TABLES * cell + self.largest.bit_length())
        level = self.cells * cell + len(self.windows) * _PER_WINDOW
        return levels * level + scratch + 3 * min(level, _LARGEST_HEAP_BLOCK)


@dataclass(frozen=True, slots=True)
class Plan:
    """The steps through the lower half of the numbers and through the negated upper half.

    With three equal sides there are no upper steps: the lower ones serve for both halves.
    """

    lower: tuple[Step, ...]
    upper: tuple[Step, ...]
    memory: int


def plan(triangle: Triangle, effort: Effort) -> Plan:
    """The plan for a triangle. It raises as soon as it shows that the memory limit is too low."""
    shape, numbers = triangle.shape, triangle.numbers
    interiors = tuple(sorted(shape.interiors, reverse=True))
    lower, upper = Deal(interiors, numbers), Deal(interiors, range(-numbers[-1], 1 - numbers[0]))
    lower_steps = (shape.slots + 1) // 2 + 1
    upper_steps = shape.slots // 2 + 1 if len(set(interiors)) > 1 else 0
    levels = 3 if upper_steps else 2  # one is built from another, while the other half waits
    steps: list[Step] = []
    fixed, tables = _INTERPRETER, 0
    for deal, count in (lower, lower_steps), (upper, upper_steps):
        for dealt in reversed(range(count)):  # the largest first, to refuse without delay
            effort.check()
            steps.append(Step.of(deal, dealt))
            fixed += len(steps[-1].windows) * _PER_WINDOW
            tables = max(tables, steps[-1].memory(levels))
            if fixed + tables > effort.limits.memory:
                raise _too_large(fixed + tables, effort.limits.memory)
    steps.reverse()
    return Plan(tuple(steps[upper_steps:]), tuple(steps[:upper_steps]), fixed + tables)


def _too_large(needed: int, limit: int) -> LimitExceeded:
    return LimitExceeded(
        f"counting this triangle needs {-(-needed // MB):,} MB or more,"
        f" and the memory limit is {limit // MB:,} MB"
    )
