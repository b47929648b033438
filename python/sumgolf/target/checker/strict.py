"""The strict check of a program's expression: ASCII, and nothing but the expression."""

import re

from sumgolf.limits import MAX_LINE_BYTES, MB
from sumgolf.target.checker.grading import grade
from sumgolf.target.checker.shortcut import is_plainly_correct
from sumgolf.target.checker.syntax import parse
from sumgolf.target.checker.verdict import CORRECT, Rejection, Verdict
from sumgolf.target.checker.wording import quoted, shown
from sumgolf.target.puzzle import Puzzle
from sumgolf.target.rules import Rules


def verify(text: str, puzzle: Puzzle, rules: Rules) -> Verdict:
    """Grade an expression as engines print it. Spare spaces and parentheses are allowed."""
    if is_plainly_correct(text, puzzle, rules):
        return CORRECT
    try:
        require_size(text)
        if stray := re.search(r"[^-+*/()0-9 \t%^!]", text):
            raise Rejection("unreadable", f"{quoted(stray[0])} has no place in an expression")
        terms = parse(text)
        for bare in re.findall(r"(?:^|[-+*/])(-[0-9]+)|\((-[0-9]++)[^)]", "".join(text.split())):
            _require_not_dealt(int("".join(bare)), puzzle)
        grade(terms, puzzle, rules)
    except Rejection as rejection:
        return rejection.verdict
    return CORRECT


def require_size(text: str) -> None:
    """Reject an answer that is too long to be read."""
    if len(text) > MAX_LINE_BYTES:
        raise Rejection("unreadable", f"the limit is {MAX_LINE_BYTES // MB} MB in an answer")


def _require_not_dealt(bare: int, puzzle: Puzzle) -> None:
    """Reject a dealt negative number that lacks its own parentheses."""
    if bare and bare in puzzle.numbers:
        raise Rejection("unreadable", f"a negative number is written ({shown(bare)})")
