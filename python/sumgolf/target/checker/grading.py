"""The verdict on one expression: its steps first, then its numbers, then its value."""

from collections.abc import Sequence

from sumgolf.target.checker.arithmetic import (
    evaluate,
    require_few,
    require_no_negation,
    require_operators,
)
from sumgolf.target.checker.syntax import Number, Term, numbers_in
from sumgolf.target.checker.verdict import CORRECT, Rejection, Verdict
from sumgolf.target.checker.wording import shortened, shown, times
from sumgolf.target.puzzle import Puzzle, Value
from sumgolf.target.rules import Rules


def grade_expression(
    terms: list[Term], puzzle: Puzzle, rules: Rules, allow_negation: bool
) -> Verdict:
    """Grade a parsed expression. A fault in its steps or its digits is raised."""
    require_operators(terms)
    if not allow_negation:
        require_no_negation(terms, puzzle.numbers)
    numbers = numbers_in(terms)
    require_few(len(numbers))
    value = evaluate(terms, rules)
    used = drawn(numbers, puzzle.numbers, allow_negation)
    fault = miscount(used, puzzle.numbers, rules)
    return Verdict("wrong-numbers", fault) if fault else grade_value(value, puzzle.target)


def drawn(numbers: list[Number], at_hand: Sequence[Value], allow_negation: bool) -> list[Value]:
    """What the written numbers take from the hand. A negated `-3` takes 3, if no -3 is left."""
    used: list[Value] = []
    for value, text in numbers:
        digits = text.removeprefix("-")
        joined = digits[0] == "0" and digits[1:2].isdigit()
        if joined or ("." in digits and value not in at_hand and -value not in at_hand):
            raise Rejection("wrong-numbers", f"uses {shortened(digits)}, which was not dealt")
        negated = allow_negation and value < 0 and used.count(value) >= at_hand.count(value)
        used.append(-value if negated else value)
    return used


def miscount(used: Sequence[Value], dealt: Sequence[Value], rules: Rules) -> str | None:
    """What is wrong with the numbers used, or None."""
    for number in used:
        if number not in dealt:
            return f"uses {shown(number)}, which was not dealt"
    for number in used:
        uses, deals = used.count(number), dealt.count(number)
        if uses > deals or (uses < deals and rules.use == "all"):
            return f"uses {shown(number)} {times(uses)}; it was dealt {times(deals)}"
    if rules.use == "all" and len(used) < len(dealt):
        return f"does not use {shown(next(number for number in dealt if number not in used))}"
    return None


def grade_value(value: Value, target: Value) -> Verdict:
    """The verdict on an answer that has kept to the rules."""
    if value == target:
        return CORRECT
    return Verdict("wrong-value", f"makes {shown(value)}, not {shown(target)}")
