"""What every engine takes and returns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits

Status: TypeAlias = Literal["solved", "impossible", "unknown"]


class Answer(NamedTuple):
    """An engine's claim, not yet verified. An `unknown` has a note that says why."""

    status: Status
    expression: str | None = None
    note: str = ""

    def __str__(self) -> str:
        return self.status if self.expression is None else self.expression


IMPOSSIBLE = Answer("impossible")


class Engine(ABC):
    """A solver for the target puzzle. A constructor raises CannotRun if it is not installed."""

    name: str

    tokens: int | None = None
    """The length of a golf entry."""

    batch_size = 100
    """How many four-number puzzles it is best asked at a time."""

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        """Why this engine is not to be asked about a puzzle, or None if it can be."""
        return None

    @abstractmethod
    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        """One answer a puzzle, in order. The limits hold for each, and end in `unknown`."""

    def close(self) -> None:  # noqa: B027
        """Stop whatever the engine keeps running."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
