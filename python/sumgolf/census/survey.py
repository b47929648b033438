"""A census as a stream of batches, each counted by one of three methods that give equal counts."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from time import monotonic
from typing import NamedTuple, TypeAlias, cast

from sumgolf.errors import LimitExceeded
from sumgolf.game.cards import Game
from sumgolf.game.hands import Hand, usable_hands
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.limits import Budget, Limits
from sumgolf.solvers import native
from sumgolf.solvers.choice import solve_puzzle
from sumgolf.solvers.tables import ValueTables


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

    def made(hand: Hand) -> list[Value]:
        return [
            target
            for target in game.targets
            if solve_puzzle(Puzzle(hand, target), game.rules, limits)
        ]

    return _tally(hands, made, report)


def shared_tables(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """List the values of each hand, in Python, from tables that the hands share."""
    tables = ValueTables(game.rules, Budget(limits))

    def listed(dealt: Hand) -> list[Value]:
        tables.budget.deadline = monotonic() + limits.seconds
        values = set().union(*map(tables.values, usable_hands(dealt, game.rules)))
        tables.forget(dealt)
        if isinstance(game.targets, range):
            return [top for top, bottom in values if bottom == 1 and top in game.targets]
        return [target for target in game.targets if target.as_integer_ratio() in values]

    def made(dealt: Hand) -> list[Value]:
        """When memory runs short, the tables of earlier hands are dropped."""
        nonlocal tables
        try:
            return listed(dealt)
        except LimitExceeded:
            if tables.budget.memory >= 0:
                raise
        tables = ValueTables(game.rules, Budget(limits))
        return listed(dealt)

    return _tally(hands, made, report)


def sweep(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    """Share tables in the kernel, which takes a range of targets and positive steps."""
    try:
        return _sweep_at_once(hands, game, limits, report)
    except TimeoutError:
        raise limits.out_of_time() from None
    except OverflowError:
        return shared_tables(hands, game, limits, report)
    except MemoryError:
        if len(hands) == 1:
            raise limits.out_of_memory() from None
    half = len(hands) // 2
    first = sweep(hands[:half], game, limits, report)
    second = sweep(hands[half:], game, limits, lambda done: report(half + done))
    return Tally(hands, first.by_hand + second.by_hand, first.by_target + second.by_target)


def _sweep_at_once(hands: list[Hand], game: Game, limits: Limits, report: Report) -> Tally:
    from sumgolf.solvers import _kernel

    positive = range(max(1, int(game.targets[0])), int(game.targets[-1]) + 1)
    by_hand, by_target = array("q", [0]) * len(hands), array("q", [0]) * len(positive)
    _kernel.census(
        array("q", cast("Iterable[int]", chain.from_iterable(hands))),
        game.size,
        game.rules.use == "all",
        positive.start,
        by_hand,
        by_target,
        limits.seconds,
        limits.memory,
        limits.threads,
        lambda begun: report(min(begun, len(hands))),
    )
    made = {target: count for target, count in zip(positive, by_target, strict=True) if count}
    return Tally(hands, by_hand.tolist(), Counter[Value](made))


def _tally(hands: list[Hand], made: Callable[[Hand], list[Value]], report: Report) -> Tally:
    tally = Tally(hands, [], Counter())
    for targets in map(made, hands):
        tally.by_hand.append(len(targets))
        tally.by_target.update(targets)
        report(len(tally.by_hand))
    return tally


_WIDEST_SWEEP = 1 << 22
_HANDS_IN_A_SWEEP = 1 << 14
_HANDS_THAT_SHARE = 1 << 12
_SEARCHES_IN_A_BATCH = 1 << 16  # of four numbers; each further number costs a few times as much
_KERNEL_SPEED_UP = 100


@dataclass(frozen=True, slots=True)
class Survey:
    """The plan of a census. Its batches may be counted in any process."""

    game: Game
    limits: Limits

    @property
    def method(self) -> Method:
        """A search for each puzzle if the targets are few for the size of a hand, else tables."""
        _, size, targets, rules = self.game
        if not native.SUPPORTS.covers(rules):
            return shared_tables
        is_narrow = isinstance(targets, range) and len(targets) <= _WIDEST_SWEEP
        if native.AVAILABLE and rules.steps == "positive" and is_narrow and targets[-1] > 0:
            return sweep if len(targets) >= 8 ** (size - 6) else one_by_one
        few = 3 ** (size - 3) * (_KERNEL_SPEED_UP if native.AVAILABLE else 1)
        return one_by_one if len(targets) <= few else shared_tables

    @property
    def is_threaded(self) -> bool:
        """Whether counting one batch keeps all of `limits.threads` busy."""
        return self.method is sweep

    @property
    def batch_size(self) -> int:
        """Enough hands to share their tables, or to be worth sending to another process."""
        if self.method is one_by_one:
            cost = len(self.game.targets) << 2 * max(0, self.game.size - 4)
            return max(1, _SEARCHES_IN_A_BATCH // cost)
        return _HANDS_IN_A_SWEEP if self.method is sweep else _HANDS_THAT_SHARE

    def batches(self) -> Iterator[list[Hand]]:
        """All the hands, in ascending order."""
        hands = self.game.hands()
        while batch := list(islice(hands, self.batch_size)):
            yield batch

    def count(self, batch: list[Hand], report: Report = lambda done: None) -> Tally:
        """The tally of one batch."""
        return self.method(batch, self.game, self.limits, report)

    def tallies(self, progress: Callable[[int, int], None]) -> Iterator[Tally]:
        """Count every batch in this process."""
        total, before = self.game.count_hands(), 0

        def report(done: int) -> None:
            progress(before + done, total)

        for batch in self.batches():
            yield self.count(batch, report)
            before += len(batch)
            progress(before, total)
