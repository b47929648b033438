"""Grading answers. It shares only the rules with the solvers, so it can hold them to account."""

from sumgolf.target.checker.answers import check
from sumgolf.target.checker.strict import read_expression, verify
from sumgolf.target.checker.verdict import Verdict

__all__ = ["Verdict", "check", "read_expression", "verify"]
