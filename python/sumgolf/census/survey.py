"""A census as a stream of batches, each counted by the method that suits the game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from sumgolf.census.methods import Method, Report, Tally, one_by_one, shared_tables, sweep
from sumgolf.game.cards import Game
from sumgolf.game.hands import Hand
from sumgolf.limits import Limits
from sumgolf.solvers import native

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
        hands = self.game.pool.hands(self.game.size)
        while batch := list(islice(hands, self.batch_size)):
            yield batch

    def count(self, batch: list[Hand], report: Report = lambda done: None) -> Tally:
        """The tally of one batch."""
        return self.method(batch, self.game, self.limits, report)

    def tallies(self, progress: Callable[[int, int], None]) -> Iterator[Tally]:
        """Count every batch in this process."""
        total, before = self.game.pool.count_hands(self.game.size), 0

        def report(done: int) -> None:
            progress(before + done, total)

        for batch in self.batches():
            yield self.count(batch, report)
            before += len(batch)
            progress(before, total)
