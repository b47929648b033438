"""`check` grades any answer of a person or a model; `verify` takes only a plain expression."""

import re
from collections.abc import Iterable
from typing import SupportsIndex

from sumgolf.checking.grading import grade_expression, read_terms, require_size
from sumgolf.checking.shortcut import grade_plain
from sumgolf.checking.verdict import Rejection, Verdict, shown
from sumgolf.errors import quoted
from sumgolf.game.expression import Expression
from sumgolf.game.operators import OPERATORS
from sumgolf.game.parser import NEGATE, Term, tokenize
from sumgolf.game.puzzle import Puzzle, TargetLike, make_puzzle
from sumgolf.game.rules import Rules, as_rules
from sumgolf.limits import DEFAULT_LIMITS, Limits


def check(
    answer: object,
    numbers: Iterable[SupportsIndex],
    target: TargetLike,
    rules: Rules | str = "classic",
    *,
    extract: bool = False,
    allow_negation: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Verdict:
    """Grade an expression, a chain of steps, or the word `impossible`.

    `extract` first finds the final answer in free text. `allow_negation` lets a minus sign stand
    before any number or bracket. `limits` bound the search that tests `impossible`.
    A bad puzzle raises InputError; no answer raises anything.
    """
    puzzle, game = make_puzzle(numbers, target), as_rules(rules)
    allow_negation = allow_negation or NEGATE in game.unary
    if isinstance(answer, Expression):
        answer = str(answer)
    if not isinstance(answer, str):
        return Verdict("unreadable", f"the answer is {type(answer).__name__}, not text")
    if (verdict := grade_plain(answer, puzzle, game)) is not None:
        return verdict
    try:
        require_size(answer)
    except Rejection as rejection:
        return rejection.verdict

    # These are imported on first use, so that their patterns add nothing to start-up time.
    from sumgolf.checking import lenient, notation

    def grade(text: str) -> Verdict:
        return lenient.grade_text(text, puzzle, game, allow_negation, limits)

    if not extract:
        return grade(notation.normalize(answer))
    from sumgolf.checking.free_text.extraction import grade_free_text

    return grade_free_text(answer, puzzle, grade)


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
