"""What the checker says of an answer."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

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
