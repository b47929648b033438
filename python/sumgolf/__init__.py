"""Exact solvers for arithmetic puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING

from sumgolf.checking import Verdict, check
from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.expression import Expression
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf.moved import MOVED, MovedModules
from sumgolf.solvers.choice import solve

if TYPE_CHECKING:
    from sumgolf.distinct import solutions
    from sumgolf.generating.difficulty import difficulty
    from sumgolf.generating.generator import GeneratedPuzzle, generate
    from sumgolf.solvers.batch import solve_many
    from sumgolf.solvers.closest import closest
    from sumgolf.solvers.values import first_missing, values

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
    "first_missing",
    "generate",
    "solutions",
    "solve",
    "solve_many",
    "values",
]

MovedModules(__name__, MOVED).install()

# These are imported at their first use, so that a program that only solves starts quickly.
_LATER = {
    "solve_many": "sumgolf.solvers.batch",
    "closest": "sumgolf.solvers.closest",
    "values": "sumgolf.solvers.values",
    "first_missing": "sumgolf.solvers.values",
    "difficulty": "sumgolf.generating.difficulty",
    "solutions": "sumgolf.distinct",
    "GeneratedPuzzle": "sumgolf.generating.generator",
    "generate": "sumgolf.generating.generator",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in MOVED:
            return import_module(f"{__name__}.{name}")
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LATER[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})
