"""The verdict on an answer in any notation that people write: an expression, a chain, a word."""

import re

from sumgolf.errors import LimitExceeded
from sumgolf.limits import Limits
from sumgolf.target.checker.chains import grade_chain
from sumgolf.target.checker.grading import grade_expression
from sumgolf.target.checker.notation import answering_sides, read_equations
from sumgolf.target.checker.shortcut import grade_plain
from sumgolf.target.checker.verdict import CORRECT, Rejection, Verdict
from sumgolf.target.checker.wording import shown
from sumgolf.target.puzzle import Puzzle
from sumgolf.target.rules import Rules
from sumgolf.target.solver import solve

_SIMPLE_CLAIM = re.compile(r"= ?[0-9]{1,9}\Z")


def grade_text(
    text: str, puzzle: Puzzle, rules: Rules, allow_negation: bool, limits: Limits
) -> Verdict:
    """Grade an answer that is normalized already."""
    word = text.rstrip(" .!").lower()
    if word == "impossible":
        return _grade_impossible(puzzle, rules, limits)
    if word == "unknown":
        return Verdict("unreadable", "'unknown' is not an answer")
    verdict = grade_plain(_SIMPLE_CLAIM.sub("", text), puzzle, rules)
    if verdict is not None:
        return verdict
    try:
        equations = read_equations(text)
        if len(equations) > 1:
            return grade_chain(equations, puzzle, rules, allow_negation)
        verdicts = (
            grade_expression(side.terms, puzzle, rules, allow_negation)
            for side in answering_sides(equations[0], puzzle.numbers)
        )
        return next((verdict for verdict in verdicts if not verdict), CORRECT)
    except Rejection as rejection:
        return rejection.verdict


def _grade_impossible(puzzle: Puzzle, rules: Rules, limits: Limits) -> Verdict:
    """Test the claim that there is no solution, by searching for one."""
    try:
        solution = solve(*puzzle, rules, limits=limits)
    except LimitExceeded as limit:
        return Verdict("undecided", str(limit))
    if solution is None:
        return Verdict("correct", f"nothing makes {shown(puzzle.target)}")
    return Verdict("missed-solution", f"{solution} makes {shown(puzzle.target)}")
