"""The plan of a count: which tables it needs, which part of each, and how much memory.

A side's sum is the three corners, plus its interior, minus the opposite corner. The last two make
its *weight*, so the sides are equal when the weights are. The numbers are dealt in ascending order,
each to a side's interior or to the corner opposite. A *share* says how many each side has so far.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple, TypeAlias

from sumgolf.errors import LimitExceeded
from sumgolf.limits import MB
from sumgolf.triangle.effort import Effort
from sumgolf.triangle.puzzle import Triangle


class Portion(NamedTuple):
    """How many numbers one side has: in its interior, and (0 or 1) at the opposite corner."""

    interior: int
    corner: int


Share: TypeAlias = tuple[Portion, ...]
Order: TypeAlias = tuple[int, ...]


class Window(NamedTuple):
    """Values of the first side's weight minus the third's, and the second's minus the third's."""

    rows: range
    columns: range

    @property
    def size(self) -> int:
        """How many pairs of values it holds."""
        return len(self.rows) * len(self.columns)

    def overlap(self, other: "Window") -> "Window":
        """What two windows have in common."""
        return Window(_overlap(self.rows, other.rows), _overlap(self.columns, other.columns))


@dataclass(frozen=True, slots=True)
class Deal:
    """Consecutive numbers to deal to three sides, whose interiors are given longest first."""

    interiors: tuple[int, ...]
    numbers: range

    def windows(self, dealt: int) -> dict[Share, Window]:
        """The canonical shares of the first `dealt` numbers that the others might balance."""
        windows = {share: self._window(share, dealt) for share in self._shares(dealt)}
        return {share: window for share, window in windows.items() if window.size}

    def canonical(self, share: Share) -> tuple[Share, Order]:
        """The share that stands for this one when equal sides change places, and their order."""
        order = sorted(range(3), key=lambda side: (self.interiors[side], share[side]), reverse=True)
        return tuple(share[side] for side in order), tuple(order)

    def symmetries(self, share: Share) -> int:
        """How many exchanges of equal sides leave a share as it is."""
        return factorial(4 - len(set(zip(self.interiors, share, strict=True))))

    def rest(self, share: Share) -> Share:
        """What each side still lacks."""
        pairs = zip(self.interiors, share, strict=True)
        return tuple(Portion(size - interior, 1 - corner) for size, (interior, corner) in pairs)

    def _shares(self, dealt: int) -> Iterator[Share]:
        """The canonical shares of so many numbers."""
        firsts, seconds = (range(min(size, dealt) + 1) for size in self.interiors[:2])
        for first, second, *corners in product(firsts, seconds, (0, 1), (0, 1), (0, 1)):
            third = dealt - first - second - sum(corners)
            if 0 <= third <= self.interiors[2]:
                share = tuple(map(Portion, (first, second, third), corners))
                if self.canonical(share)[0] == share:
                    yield share

    def _window(self, share: Share, dealt: int) -> Window:
        """The differences that the numbers dealt can make, and the others can cancel."""
        rest, early, late = self.rest(share), self.numbers[:dealt], self.numbers[dealt:]
        rows, columns, across = (
            _overlap(_leads(share[one], share[other], early), _leads(rest[other], rest[one], late))
            for one, other in ((0, 2), (1, 2), (0, 1))
        )
        # A row minus a column is the first weight minus the second, which `across` bounds.
        possible = Window(
            range(columns.start + across.start, columns.stop + across.stop - 1),
            range(rows.start - across.stop + 1, rows.stop - across.start),
        )
        return Window(rows, columns).overlap(possible) if across else Window(across, across)


def predecessors(share: Share) -> Iterator[tuple[Share, int, int]]:
    """Each role of the last number dealt: the share before it, its side, its sign in the weight."""
    for side, (interior, corner) in enumerate(share):
        if interior:
            yield (*share[:side], Portion(interior - 1, corner), *share[side + 1 :]), side, 1
        if corner:
            yield (*share[:side], Portion(interior, 0), *share[side + 1 :]), side, -1


def largest_cell(share: Share) -> int:
    """A bound on the deals of a share that have the same differences of weights.

    Once each side has its numbers, one side's choice of a corner fixes its weight, and so the
    other weights, and so the other corners. A side with no corner has no choice at all.
    """
    sizes = [interior + corner for interior, corner in share]
    choices = min(interior + 1 if corner else 1 for interior, corner in share)
    return factorial(sum(sizes)) // prod(map(factorial, sizes)) * choices


def _leads(one: Portion, other: Portion, numbers: range) -> range:
    """The least to the most by which one side's weight can exceed another's."""
    added, subtracted = one.interior + other.corner, one.corner + other.interior
    low, high = numbers.start, numbers.stop - 1
    crowding = comb(added, 2) + comb(subtracted, 2)  # each end's number is there only once
    least = added * low - subtracted * high + crowding
    most = added * high - subtracted * low - crowding
    return range(least, most + 1)


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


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
