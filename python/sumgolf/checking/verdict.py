"""What the checker says of an answer. A reason stays short and on one line, whatever it quotes."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from sumgolf.errors import shortened
from sumgolf.game.puzzle import Value

VerdictName: TypeAlias = Literal[
    "correct",
    "wrong-value",
    "wrong-numbers",
    "illegal-step",
    "unreadable",
    "missed-solution",
    "undecided",
]


@dataclass(frozen=True, slots=True)
class Verdict:
    """A grade and the reason for it. It is truthy when the answer is correct."""

    name: VerdictName
    reason: str

    @property
    def verdict(self) -> VerdictName:
        """The name, under the key that it has in JSON."""
        return self.name

    def __bool__(self) -> bool:
        return self.name == "correct"

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


CORRECT = Verdict("correct", "makes the target by the rules")


class Rejection(Exception):
    """Ends a check at the first fault. It never leaves the checker."""

    def __init__(self, name: VerdictName, reason: str) -> None:
        self.verdict = Verdict(name, reason)


_COUNTS = ("once", "twice", "three times", "four times", "five times", "six times")


def shown(value: Value) -> str:
    """A value, as an integer or a fraction."""
    top = _digits(value.numerator)
    return top if value.denominator == 1 else f"{top}/{_digits(value.denominator)}"


def times(count: int) -> str:
    """A positive count, as `once`, `twice` and so on."""
    return _COUNTS[count - 1] if count <= len(_COUNTS) else f"{count} times"


def _digits(number: int) -> str:
    return shortened(str(Decimal(number)))  # str(number) refuses more than 4,300 digits
