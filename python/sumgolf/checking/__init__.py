"""Grading answers. It shares only the rules with the solvers, so it can hold them to account."""

from sumgolf.checking.answers import check
from sumgolf.checking.strict import read_expression, verify
from sumgolf.checking.verdict import Verdict

__all__ = ["Verdict", "check", "read_expression", "verify"]
