"""A census as a stream of batches, each counted by one of four methods that give equal counts."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import compress, islice
from time import monotonic
from typing import NamedTuple, TypeAlias

from sumgolf.errors import LimitExceeded
from sumgolf.game.cards import Game
from sumgolf.game.hands import Hand, usable_hands
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import BUILT_IN, FOUR_OPERATIONS
from sumgolf.limits import MB, Budget, Limits
from sumgolf.solvers import native
from sumgolf.solvers import sweep as sweeping
from sumgolf.solvers.choice import solve_puzzle
from sumgolf.solvers.tables import ValueTables

_BYTES_PER_TARGET = 160  # in a batch's counts and in the totals
_HANDS_IN_A_SWEEP = 1 << 14
_MARKS_IN_A_SWEEP = 32 * MB
_HANDS_THAT_SHARE = 1 << 12
_SEARCHES_IN_A_BATCH = 1 << 16  # of four numbers; each further number costs a few times as much
_SEARCHES_WORTH_A_SWEEP = 64


class Tally(NamedTuple):
    """How many targets each hand makes, and how many hands make each target."""

    hands: list[Hand]
    by_hand: list[int]
    by_target: Counter[Value]


Report: TypeAlias = Callable[[int], None]
"""Takes the number of hands that are done."""

Method: TypeAlias = Callable[[list[Hand], Game, Limits, Report], Tally]


def one_by_one(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """Search for each target by itself."""
    is_timed_by_puzzle = _is_timed_by_puzzle(game)

    def made(hand: Hand, taken: int) -> list[Value]:
        if is_timed_by_puzzle:
            return [t for t in game.targets if solve_puzzle(Puzzle(hand, t), game.rules, limits)]
        return _searched(hand, game, _budget(limits, taken))

    return _tally(hands, made, limits, report)


def shared_tables(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """List the values of each hand, in Python, from tables that the hands share."""
    tables, targets, paid = ValueTables(game.rules, Budget(limits)), game.targets, 0

    def listed(dealt: Hand) -> list[Value]:
        found = set[Value]()
        for hand in usable_hands(dealt, game.rules):
            if not isinstance(targets, range):
                found.update(t for t in targets if t.as_integer_ratio() in tables.values(hand))
                continue
            if hand == dealt and BUILT_IN.covers(game.rules):
                tables.keep_integers(hand)
            found.update(n for n, bottom in tables.values(hand) if bottom == 1 and n in targets)
        tables.forget(dealt)
        return list(found)

    def made(dealt: Hand, taken: int) -> list[Value]:
        """When memory runs short, the tables of earlier hands are dropped, and then its own."""
        nonlocal tables, paid
        started, is_fresh = monotonic(), tables.budget.memory == limits.memory - paid
        tables.budget.memory -= taken - paid
        paid = taken
        for _ in range(1 if is_fresh else 2):
            tables.budget.deadline = started + limits.seconds
            try:
                return listed(dealt)
            except LimitExceeded:
                if monotonic() > tables.budget.deadline:
                    raise
            tables = ValueTables(game.rules, _budget(limits, taken))
        return _searched(dealt, game, _budget(limits, taken, started))

    return _tally(hands, made, limits, report)


def listing(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """List the values of each hand in the kernel."""
    targets = game.targets
    assert isinstance(targets, range)

    def made(hand: Hand, taken: int) -> list[Value]:
        found = sweeping.values(hand, game.rules, _budget(limits, taken), targets)
        return [top for top, _ in found]

    if not all(map(sweeping.takes, hands)):
        return _in_two(listing, hands, game, limits, report)
    return _tally(hands, made, limits, report)


def sweep(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """Keep a mark for each target of each hand, in the kernel."""
    from sumgolf.solvers import _kernel

    if not sweeping.takes(_highest(game)) and not all(map(sweeping.takes, hands)):
        return _in_two(sweep, hands, game, limits, report)
    budget, by_hand, by_target = Budget(limits), array("q", [0]) * len(hands), dict[Value, int]()
    reported = 0

    def report_more(done: int) -> None:
        nonlocal reported
        report(reported := max(reported, min(done, len(hands))))

    for some, marks in sweeping.Sweep(hands, game.rules, budget, report_more).slices(_reach(game)):
        counts = array("H", [0]) * len(some)
        _kernel.count(marks, by_hand, counts)
        budget.memory -= _BYTES_PER_TARGET * (len(some) - counts.count(0))
        if budget.memory < 0:
            raise limits.out_of_memory()
        by_target.update(zip(compress(some, counts), filter(None, counts), strict=True))
    return Tally(hands, by_hand.tolist(), Counter(by_target))


def _in_two(method: Method, hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """By a method of the kernel's for the hands that it takes, and by another for the rest."""
    counts, by_target = dict[Hand, int](), Counter[Value]()
    for is_taken, count in (True, method), (False, _without_sweep(game)):
        if some := [hand for hand in hands if sweeping.takes(hand) == is_taken]:
            tally = count(some, game, limits, lambda done: report(len(counts) + done))
            counts.update(zip(some, tally.by_hand, strict=True))
            by_target.update(tally.by_target)
    return Tally(hands, [counts[hand] for hand in hands], by_target)


def _is_timed_by_puzzle(game: Game) -> bool:
    """Whether the targets are so few that each puzzle may have the limits to itself."""
    _, size, targets, rules = game
    is_swept = native.AVAILABLE and rules.steps == "positive"
    few = 8 ** (size - 6) if is_swept else 100 * 3 ** (size - 3)
    return len(targets) == 1 or (FOUR_OPERATIONS.covers(rules) and len(targets) <= few)


def _budget(limits: Limits, taken: int, started: float | None = None) -> Budget:
    budget = Budget(limits, started)
    budget.memory -= taken
    return budget


def _searched(hand: Hand, game: Game, budget: Budget) -> list[Value]:
    targets = game.targets
    if isinstance(targets, range) and FOUR_OPERATIONS.covers(game.rules):
        targets = sweeping.within_reach(targets, sweeping.height(hand), game.rules)
    return [t for t in targets if budget.lend(partial(solve_puzzle, Puzzle(hand, t), game.rules))]


def _tally(
    hands: list[Hand], made: Callable[[Hand, int], list[Value]], limits: Limits, report: Report
) -> Tally:
    """`made` gets a hand, and the bytes that the counts have taken so far."""
    tally = Tally(hands, [], Counter())
    for hand in hands:
        targets = made(hand, _BYTES_PER_TARGET * len(tally.by_target))
        tally.by_hand.append(len(targets))
        add_counts(tally.by_target, targets, limits)
        report(len(tally.by_hand))
    return tally


def add_counts(by_target: Counter[Value], more: Iterable[Value], limits: Limits) -> None:
    """Update the counts by target, which must fit in memory too."""
    by_target.update(more)
    if _BYTES_PER_TARGET * len(by_target) > limits.memory:
        raise limits.out_of_memory()


def _highest(game: Game) -> Hand:
    """The hand with the greatest height."""
    cards = sorted(
        zip(game.pool.cards, game.pool.copies, strict=True), key=lambda held: -abs(held[0])
    )
    return tuple(islice((card for card, copies in cards for _ in range(copies)), game.size))


def _reach(game: Game) -> range:
    """The targets that some hand may make, under the four operations."""
    assert isinstance(game.targets, range)
    bound = min(sweeping.height(_highest(game)), sweeping.HIGHEST)
    return sweeping.within_reach(game.targets, bound, game.rules)


def _without_sweep(game: Game) -> Method:
    few = max(1, sweeping.searches_per_table(_highest(game)))
    is_searched = native.SUPPORTS.covers(game.rules) and len(game.targets) <= few
    return one_by_one if is_searched else shared_tables


@dataclass(frozen=True, slots=True)
class Survey:
    """The plan of a census. Its batches may be counted in any process."""

    game: Game
    limits: Limits
    method: Method = field(init=False, repr=False)
    batch_size: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "method", self._method())
        object.__setattr__(self, "batch_size", self._batch_size())

    def _method(self) -> Method:
        """A search for each puzzle if the targets are few for the size of a hand, else tables."""
        _, size, targets, rules = game = self.game
        in_kernel = sweeping.SUPPORTS.covers(rules) and sweeping.takes((1,) * size)
        if not in_kernel or not isinstance(targets, range):
            return _without_sweep(game)
        few = 8 ** (size - 6) if rules.steps == "positive" else sweeping.searches_per_listing(size)
        if len(targets) < min(few, _SEARCHES_WORTH_A_SWEEP):
            return one_by_one
        return sweep if sweeping.is_dense(_reach(game), size) else listing

    @property
    def is_threaded(self) -> bool:
        """Whether counting one batch keeps all of `limits.threads` busy."""
        return self.method is sweep

    def _batch_size(self) -> int:
        """Enough hands to share their tables, or to be worth sending to another process."""
        if self.method is one_by_one:
            cost = len(self.game.targets) << 2 * max(0, self.game.size - 4)
            return max(1, _SEARCHES_IN_A_BATCH // cost)
        if self.method is sweep:
            marks = min(_MARKS_IN_A_SWEEP, self.limits.memory // 16)
            return max(1, min(_HANDS_IN_A_SWEEP, marks // max(1, len(_reach(self.game)))))
        return _HANDS_THAT_SHARE

    def batches(self) -> Iterator[list[Hand]]:
        """All the hands, in ascending order."""
        hands = self.game.hands()
        while batch := list(islice(hands, self.batch_size)):
            yield batch

    def count(self, batch: list[Hand], report: Report = lambda done: None) -> Tally:
        """The tally of one batch."""
        try:
            return self.method(batch, self.game, self.limits, report)
        except LimitExceeded:
            if self.method is one_by_one or not _is_timed_by_puzzle(self.game):
                raise
        return one_by_one(batch, self.game, self.limits, report)

    def tallies(self, progress: Callable[[int, int], None]) -> Iterator[Tally]:
        """Count every batch in this process."""
        total, before = self.game.count_hands(), 0

        def report(done: int) -> None:
            progress(before + done, total)

        for batch in self.batches():
            yield self.count(batch, report)
            before += len(batch)
            progress(before, total)
