"""`check`: the verdict on any answer, from a person or a model."""

from collections.abc import Iterable
from typing import SupportsIndex

from sumgolf.checking.grading import require_size
from sumgolf.checking.shortcut import grade_plain
from sumgolf.checking.verdict import Rejection, Verdict
from sumgolf.game.expression import Expression
from sumgolf.game.parser import NEGATE
from sumgolf.game.puzzle import TargetLike, make_puzzle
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
