"""The strict check of a program's expression: ASCII, and nothing but the expression."""

import re

from sumgolf.checking.grading import grade_expression, read_terms, require_size
from sumgolf.checking.shortcut import grade_plain
from sumgolf.checking.verdict import Rejection, Verdict, shown
from sumgolf.errors import quoted
from sumgolf.game.operators import OPERATORS
from sumgolf.game.parser import NEGATE, Term, tokenize
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules


def verify(text: str, puzzle: Puzzle, rules: Rules) -> Verdict:
    """Grade an expression as engines print it. Spare spaces and parentheses are allowed."""
    verdict = grade_plain(text, puzzle, rules)
    if verdict is not None:
        return verdict
    try:
        return grade_expression(_read(text, puzzle, rules), puzzle, rules, NEGATE in rules.unary)
    except Rejection as rejection:
        return rejection.verdict


def _read(text: str, puzzle: Puzzle, rules: Rules) -> list[Term]:
    """Parse an expression, and reject the liberties that only a person's answer may take."""
    require_size(text)
    symbols = "".join(OPERATORS[name].symbol for name in (*rules.operators, *rules.unary))
    if stray := re.search(rf"[^-+*/()0-9 \t%^!{re.escape(symbols)}]", text):
        raise Rejection("unreadable", f"{quoted(stray[0])} has no place in an expression")
    terms = read_terms(tokenize(text))
    compact = "".join(text.split())
    if compact.startswith("+") or "(+" in compact:
        raise Rejection("unreadable", "a number is missing before '+'")
    for after_operator, unclosed in re.findall(r"(?<![0-9()])(-[0-9]+)|\((-[0-9]++)[^)]", compact):
        bare = int(after_operator or unclosed)
        if bare and bare in puzzle.numbers and NEGATE not in rules.unary:
            raise Rejection("unreadable", f"a negative number is written ({shown(bare)})")
    return terms
