"""The verdict on one expression: its steps first, then its numbers, then its value."""

from collections import Counter
from collections.abc import Sequence

from sumgolf.limits import MAX_NUMBERS
from sumgolf.target.checker.arithmetic import evaluate, require_no_negation, require_operators
from sumgolf.target.checker.syntax import Number, Term
from sumgolf.target.checker.verdict import Rejection
from sumgolf.target.checker.wording import shown, times
from sumgolf.target.puzzle import Puzzle, Value
from sumgolf.target.rules import Rules


def grade(terms: Sequence[Term], puzzle: Puzzle, rules: Rules) -> None:
    """Raise at the first fault of an expression."""
    require_operators(terms)
    require_no_negation(terms, puzzle.numbers)
    used = [term for term in terms if isinstance(term, Number)]
    if len(used) > 4 * MAX_NUMBERS:
        raise Rejection("wrong-numbers", f"uses {len(used)} numbers")
    value = evaluate(terms, rules)
    for number in used:
        if number.text.lstrip("-") != str(abs(number.value)):
            raise Rejection("wrong-numbers", f"uses {number.text}, which was not dealt")
    dealt: Counter[Value] = Counter(puzzle.numbers)
    counts = Counter(number.value for number in used)
    for wrong in counts - dealt or (dealt - counts if rules.use == "all" else ()):
        use = f"uses {shown(wrong)} {times(counts[wrong])}" if counts[wrong] else f"omits {wrong}"
        deal = f"dealt {times(dealt[wrong])}" if dealt[wrong] else "not dealt"
        raise Rejection("wrong-numbers", f"{use}; it was {deal}")
    if value != puzzle.target:
        raise Rejection("wrong-value", f"makes {shown(value)}, not {shown(puzzle.target)}")
