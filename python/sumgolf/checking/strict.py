"""The strict check of a program's expression: ASCII, and nothing but the expression."""

import re

from sumgolf.checking.grading import grade_expression
from sumgolf.checking.shortcut import grade_plain
from sumgolf.checking.verdict import Rejection, Verdict, quoted, shown
from sumgolf.game.expression import Expression
from sumgolf.game.parser import Term, parse, require_size, tokenize
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules


def verify(text: str, puzzle: Puzzle, rules: Rules) -> Verdict:
    """Grade an expression as engines print it. Spare spaces and parentheses are allowed."""
    verdict = grade_plain(text, puzzle, rules)
    if verdict is not None:
        return verdict
    try:
        return grade_expression(_read(text, puzzle), puzzle, rules, allow_negation=False)
    except Rejection as rejection:
        return rejection.verdict


def read_expression(text: str) -> Expression:
    """The expression in a text that `verify` has accepted."""
    terms = parse(tokenize(text))
    return Expression(tuple(term if isinstance(term, str) else int(term.value) for term in terms))


def _read(text: str, puzzle: Puzzle) -> list[Term]:
    """Parse an expression, and reject the liberties that only a person's answer may take."""
    require_size(text)
    if stray := re.search(r"[^-+*/()0-9 \t%^!]", text):
        raise Rejection("unreadable", f"{quoted(stray[0])} has no place in an expression")
    terms = parse(tokenize(text))
    compact = "".join(text.split())
    if compact.startswith("+") or "(+" in compact:
        raise Rejection("unreadable", "a number is missing before '+'")
    for after_operator, unclosed in re.findall(r"(?<![0-9()])(-[0-9]+)|\((-[0-9]++)[^)]", compact):
        bare = int(after_operator or unclosed)
        if bare and bare in puzzle.numbers:
            raise Rejection("unreadable", f"a negative number is written ({shown(bare)})")
    return terms
