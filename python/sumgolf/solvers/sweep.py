"""Many targets at once, in the kernel: mark what cheap passes reach, and search for the rest.

A pass only ever marks a target that is made. A target counts as missed only after a pass that
overlooks nothing, or after a search. The clock chooses among these, but never decides a result.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from math import prod
from time import monotonic
from typing import Literal, TypeAlias, cast

from sumgolf.errors import LimitExceeded
from sumgolf.game.hands import Hand
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import MB, Budget
from sumgolf.solvers import native
from sumgolf.solvers.choice import solve_puzzle
from sumgolf.solvers.ratios import Ratio

SUPPORTS = native.SUPPORTS

OPEN, MADE, MISSED = range(3)

Method: TypeAlias = Literal["positive steps", "any step", "every way"]

_SIZES = range(2, 13)
HIGHEST = 2**60
_HIGHEST_SEARCHED = 2**150  # about; the kernel's search decides for itself
_SMALL_HAND = 7  # its first pass is too cheap to be worth a cheaper one
_LARGEST_TABLE = 7  # of the search's; a larger one takes gigabytes
_MOST_MARKS = 64 * MB
_BYTES_PER_VALUE = 200
_VALUES_AT_ONCE = 1 << 16


def takes(hand: Hand) -> bool:
    """Whether the kernel is installed, and this hand is within its range."""
    return native.AVAILABLE and _is_whole(hand) and len(hand) in _SIZES and height(hand) < HIGHEST


def height(hand: Hand) -> int:
    """More than the size of any value of some integers."""
    return prod([abs(number.numerator) + 1 for number in hand])


def within_reach(targets: range, bound: int, rules: Rules) -> range:
    """The targets that are smaller than a height, and of a sign that the rules admit."""
    least = 1 if rules.steps == "positive" else 1 - bound
    return range(max(targets.start, least), min(targets.stop, bound))


def is_dense(targets: range, size: int) -> bool:
    """Whether a mark for each target costs less than listing the values of a hand."""
    return len(targets) <= int(20**size) // 4


def searches_per_listing(size: int) -> int:
    """About how many searches cost as much as going through all the values of a hand."""
    return int(3 ** max(0, size - 3))


def searches_per_table(hand: Hand) -> int:
    """About how many searches cost as much as the tables of a hand in Python."""
    in_kernel = native.AVAILABLE and height(hand) < _HIGHEST_SEARCHED and _is_whole(hand)
    for_four, growth = (300, 11) if in_kernel else (8, 4)
    return int(for_four * growth ** (len(hand) - 4))


def _is_whole(hand: Hand) -> bool:
    return all(type(number) is int for number in hand)


def _table_sizes(size: int) -> range:
    """For going every way. If the best size does not fit, a smaller one takes longer."""
    return range(min(max(size - 2, 1), _LARGEST_TABLE), size // 2 - 1, -1)


class Sweep:
    """Sorted hands of one size that the kernel `takes`. Each has the time limit to itself."""

    def __init__(
        self,
        hands: Sequence[Hand],
        rules: Rules,
        budget: Budget,
        report: Callable[[int], None] = lambda done: None,
    ) -> None:
        self.hands, self.rules, self.budget, self.report = hands, rules, budget, report
        self.size = len(hands[0])
        self._numbers = memoryview(array("q", cast("list[int]", [*chain.from_iterable(hands)])))
        self._seconds = array("d", [budget.limits.seconds]) * len(hands)
        self._targets, self._marks = range(0), bytearray()

    def slices(self, targets: range) -> Iterator[tuple[range, bytearray]]:
        """`settle` for as many targets at a time as memory allows."""
        while targets:
            some = targets[: self.widest()]
            yield some, self.settle(some)
            targets = targets[len(some) :]

    def widest(self) -> int:
        """The most targets to settle at once."""
        return max(1, min(self.budget.memory // 8, _MOST_MARKS) // len(self.hands))

    def settle(self, targets: range, *, until_missed: bool = False) -> bytearray:
        """A row of marks for each hand, good until the next call.

        With `until_missed`, marks after a row's first MISSED mean nothing.
        """
        from sumgolf.solvers import _kernel

        self._marks.clear()
        self._targets, self._marks = targets, _kernel.marks(len(targets) * len(self.hands))
        size, half = self.size, (self.size + 1) // 2
        smallest = half if size > _SMALL_HAND + 1 else size - 1
        self._climb("positive steps", smallest, size, until_missed)
        if OPEN not in self._marks:
            return self._marks
        for row in self._open_rows():
            self._search(row, until_missed, most=searches_per_listing(size))
        if size > _SMALL_HAND:
            self._climb("any step", half, min(size - 2, _LARGEST_TABLE + 1), until_missed)
        for largest in _table_sizes(size):
            if self._pass("every way", largest, range(len(self.hands))):
                break
        for row in self._open_rows():
            self._search(row, until_missed, most=len(targets))
        return self._marks

    def _climb(self, method: Method, start: int, stop: int, until_missed: bool) -> None:
        """Passes with ever larger tables. After each, searches get as much time as it took."""
        for largest in range(start, stop):
            started = monotonic()
            if not self._pass(method, largest, range(len(self.hands))):
                return
            share = (monotonic() - started) / len(self.hands)
            for row in self._open_rows() if self.size > _SMALL_HAND else ():
                self._search(row, until_missed, most=len(self._targets), seconds=share)

    def _pass(self, method: Method, largest: int, rows: range) -> bool:
        """One pass over some hands. False means that the tables of one of them do not fit."""
        from sumgolf.solvers import _kernel

        width, limits = len(self._targets), self.budget.limits
        if self._marks.find(OPEN, rows.start * width, rows.stop * width) < 0:
            return True
        is_last = method == "every way" or self.rules.steps == "positive"
        self._left(rows.start)
        try:
            with memoryview(self._marks)[rows.start * width : rows.stop * width] as marks:
                _kernel.sweep(
                    self._numbers[rows.start * self.size : rows.stop * self.size],
                    self.rules.departures,
                    method,
                    largest,
                    self._targets.start,
                    marks,
                    memoryview(self._seconds)[rows.start : rows.stop],
                    self.budget.memory - len(self._marks),
                    limits.threads,
                    lambda done: self.report(rows.start + done if is_last else 0),
                )
        except TimeoutError:
            raise limits.out_of_time() from None
        except MemoryError:
            halves = (rows[: len(rows) // 2], rows[len(rows) // 2 :])
            return len(rows) > 1 and all(self._pass(method, largest, half) for half in halves)
        return True

    def _open_rows(self) -> Iterator[int]:
        width, row = len(self._targets), -1
        while (place := self._marks.find(OPEN, (row + 1) * width)) >= 0:
            self.report(0)  # which may raise, to end the work
            yield (row := place // width)

    def _search(self, row: int, until_missed: bool, most: int, seconds: float = 1e99) -> None:
        """Search for a hand's open targets, unless that takes more searches or time than given."""
        marks, width = self._marks, len(self._targets)
        place, stop = row * width, (row + 1) * width
        needed = 1 if until_missed else marks.count(OPEN, place, stop)
        if needed > most:
            return
        left, started = self._left(row), monotonic()
        limits = replace(self.budget.limits, memory=self.budget.memory - len(marks))
        for done in range(most):
            spent = monotonic() - started
            if (place := marks.find(OPEN, place, stop)) < 0:
                break
            if spent > left:
                raise self.budget.limits.out_of_time()
            if done and spent * max(needed / done, 1) > seconds:
                break
            if self.size > _SMALL_HAND:  # or else a search is over too soon to matter
                limits = replace(limits, seconds=min(left, seconds) - spent)
            puzzle = Puzzle(self.hands[row], self._targets[place % width])
            try:
                marks[place] = MADE if solve_puzzle(puzzle, self.rules, limits) else MISSED
            except LimitExceeded:
                if (spent := monotonic() - started) > left:
                    raise self.budget.limits.out_of_time() from None
                if spent > seconds:
                    break
                raise self.budget.limits.out_of_memory() from None
            if until_missed and marks[place] == MISSED:
                marks[place:stop] = bytes([MISSED]) * (stop - place)
        self._seconds[row] = left - (monotonic() - started)

    def _left(self, row: int) -> float:
        """A hand's seconds. All that the caller spends is on account of a lone one."""
        if len(self.hands) == 1:
            self.budget.spend()
            self._seconds[0] = self.budget.deadline - monotonic()
        return self._seconds[row]


def first_missing(hand: Hand, rules: Rules, budget: Budget) -> int:
    """The least positive integer that a sorted hand does not make."""
    sweep, start, width = Sweep([hand], rules, budget), 1, min(6 ** len(hand), 4 * MB)
    while True:
        targets = range(start, min(start + min(width, sweep.widest()), height(hand) + 1))
        if (place := sweep.settle(targets, until_missed=True).find(MISSED)) >= 0:
            return targets[place]
        start, width = targets.stop, 16 * width


def values(hand: Hand, rules: Rules, budget: Budget, targets: range | None) -> set[Ratio]:
    """The values of a sorted hand: all of them, or those among some targets."""
    bound = height(hand)
    if targets is None and rules.steps != "rational":
        targets = range(-bound, bound)
    if targets is not None:
        targets = within_reach(targets, bound, rules)
    made = set[Ratio]()
    is_marked = targets is not None and is_dense(targets, len(hand))
    for some in (_marked if is_marked else _listed)(hand, rules, budget, targets):
        budget.spend(_BYTES_PER_VALUE * len(some))
        made.update(some)
    return made


def _marked(
    hand: Hand, rules: Rules, budget: Budget, targets: range | None
) -> Iterator[list[Ratio]]:
    assert targets is not None
    for some, marks in Sweep([hand], rules, budget).slices(targets):
        place, found = -1, list[Ratio]()
        while (place := marks.find(MADE, place + 1)) >= 0:
            found.append((some.start + place, 1))
            if len(found) == _VALUES_AT_ONCE:
                yield found
                found = []
        yield found


def _listed(
    hand: Hand, rules: Rules, budget: Budget, targets: range | None
) -> Iterator[list[Ratio]]:
    from sumgolf.solvers import _kernel

    wanted = (True, 0, 0) if targets is None else (False, targets.start, targets.stop - 1)
    for largest in _table_sizes(len(hand)):
        seconds = budget.deadline - monotonic()
        try:
            packed = _kernel.values(
                hand, rules.departures, largest, *wanted, seconds, budget.memory
            )
        except TimeoutError:
            raise budget.limits.out_of_time() from None
        except MemoryError:
            continue
        numbers = memoryview(packed).cast("q")
        for start in range(0, len(numbers), 2 * _VALUES_AT_ONCE):
            some = numbers[start : start + 2 * _VALUES_AT_ONCE]
            yield list(zip(some[::2], some[1::2], strict=True))
        return
    raise budget.limits.out_of_memory()
