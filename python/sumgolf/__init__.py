"""Exact solvers for arithmetic puzzles."""

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import Limits
from sumgolf.target.batch import solve_many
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
    "solutions",
    "solve",
    "solve_many",
]
