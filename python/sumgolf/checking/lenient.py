"""The verdict on an answer in any notation that people write: an expression, a chain, a word."""

import re

from sumgolf.checking.chains import grade_chain
from sumgolf.checking.grading import grade_expression
from sumgolf.checking.notation import answering_sides, read_equations
from sumgolf.checking.shortcut import grade_plain
from sumgolf.checking.verdict import CORRECT, Rejection, Verdict, shown
from sumgolf.errors import LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf.solvers.choice import solve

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
