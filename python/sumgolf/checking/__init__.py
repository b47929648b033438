"""Grading answers. It shares only the rules with the solvers, so it can hold them to account."""

from sumgolf.checking.answers import check, verify
from sumgolf.checking.verdict import Verdict
from sumgolf.game.expression import read_expression

__all__ = ["Verdict", "check", "read_expression", "verify"]
