"""Exact solvers for arithmetic puzzles."""

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import Limits
from sumgolf.target.batch import solve_many
from sumgolf.target.checker import Verdict, check
from sumgolf.target.closest import closest
from sumgolf.target.distinct import solutions
from sumgolf.target.expression import Expression
from sumgolf.target.rules import Rules
from sumgolf.target.solver import solve

__version__ = "0.1.0"

__all__ = [
    "Expression",
    "InputError",
    "LimitExceeded",
    "Limits",
    "Rules",
    "Verdict",
    "check",
    "closest",
    "solutions",
    "solve",
    "solve_many",
]
