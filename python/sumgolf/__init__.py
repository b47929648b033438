"""Exact solvers for arithmetic puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import Limits
from sumgolf.target.checker import Verdict, check
from sumgolf.target.expression import Expression
from sumgolf.target.rules import Rules
from sumgolf.target.solver import solve

if TYPE_CHECKING:
    from sumgolf.target.batch import solve_many
    from sumgolf.target.closest import closest
    from sumgolf.target.difficulty import difficulty
    from sumgolf.target.distinct import solutions
    from sumgolf.target.generator import GeneratedPuzzle, generate

__version__ = "0.1.0"

__all__ = [
    "Expression",
    "GeneratedPuzzle",
    "InputError",
    "LimitExceeded",
    "Limits",
    "Rules",
    "Verdict",
    "check",
    "closest",
    "difficulty",
    "generate",
    "solutions",
    "solve",
    "solve_many",
]

# These are imported at their first use, so that a program that only solves starts quickly.
_LATER = {
    "solve_many": "sumgolf.target.batch",
    "closest": "sumgolf.target.closest",
    "difficulty": "sumgolf.target.difficulty",
    "solutions": "sumgolf.target.distinct",
    "GeneratedPuzzle": "sumgolf.target.generator",
    "generate": "sumgolf.target.generator",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LATER[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})
