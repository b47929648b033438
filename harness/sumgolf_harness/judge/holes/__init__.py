"""The holes. Each module here is one, and has `cases(random: Random) -> list[Case]`."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from random import Random
from types import ModuleType
from typing import Protocol, runtime_checkable

from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf_harness.judge.cases import Case

DEFAULT_HOLE = "contest"
HOLES = tuple(dict.fromkeys([DEFAULT_HOLE, *(module.name for module in iter_modules(__path__))]))


@runtime_checkable
class PuzzleHole(Protocol):
    """A hole that asks target puzzles, so that its entries can serve as engines."""

    def instance(self, puzzle: Puzzle) -> str:
        """A puzzle as an entry reads it."""

    def why_outside(self, puzzle: Puzzle, rules: Rules) -> str | None:
        """Why the hole could never ask a puzzle, or None if it could."""


def hole_module(hole: str) -> ModuleType:
    """The module that defines a hole."""
    return import_module(f"{__name__}.{hole}")


def hole_cases(hole: str, seed: int) -> list[Case]:
    """A hole's cases for a seed, in an order that no entry can count on."""
    random = Random(seed)
    cases: list[Case] = hole_module(hole).cases(random)
    random.shuffle(cases)
    return cases


def filed_under(entry: Path) -> str | None:
    """The hole that an entry's folder is named after, if any."""
    folder = entry.absolute().parent.name
    return folder if folder in HOLES else None
