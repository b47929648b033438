"""Exact solvers for arithmetic puzzles."""

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import Limits
from sumgolf.target.batch import solve_many
from sumgolf.target.checker import Verdict, check
from sumgolf.target.closest import closest
from sumgolf.target.difficulty import difficulty
from sumgolf.target.distinct import solutions
from sumgolf.target.expression import Expression
from sumgolf.target.generator import GeneratedPuzzle, generate
from sumgolf.target.rules import Rules
from sumgolf.target.solver import solve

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
