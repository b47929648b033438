"""The verdict on one expression: its steps first, then its numbers, then its value."""

from collections.abc import Container, Sequence

from sumgolf.checking.verdict import (
    CORRECT,
    Rejection,
    Verdict,
    quoted,
    shortened,
    shown,
    shown_step,
    times,
)
from sumgolf.game.parser import NEGATE, Number, Term, numbers_in
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import OPERATORS, Rules, calculate
from sumgolf.limits import MAX_NUMBERS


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


_MOST_NUMBERS = 8 * MAX_NUMBERS  # room for a chain through a full hand, with every result


def require_operators(terms: list[Term]) -> None:
    """Reject powers, remainders, roots and the like."""
    for term in terms:
        if isinstance(term, str) and term not in OPERATORS and term != NEGATE:
            raise Rejection("illegal-step", f"uses {quoted(term)}; the operators are + - * /")


def require_no_negation(terms: list[Term], at_hand: Container[Value]) -> None:
    """Reject a minus sign on anything but a negative number that is at hand."""
    for term in terms:
        if isinstance(term, str):
            if term == NEGATE:
                raise Rejection("illegal-step", "negates an expression; a minus may only subtract")
        elif term.text[0] == "-" and not (term.value and term.value in at_hand):
            number = shown(-term.value)
            raise Rejection("illegal-step", f"negates {number}; -{number} was not dealt")


def require_few(count: int) -> None:
    """Reject far more numbers than any hand has, whose exact value could take minutes to find."""
    if count > _MOST_NUMBERS:
        raise Rejection("wrong-numbers", f"uses {count} numbers, far more than were dealt")


def evaluate(terms: list[Term], rules: Rules) -> Value:
    """The exact value. Raises at the first number or step that the rules do not allow."""
    return values_in(terms, rules)[-1]


def values_in(terms: list[Term], rules: Rules) -> list[Value]:
    """Each number and each result on the way to the value, which comes last."""
    stack: list[Value] = []
    values = []
    for term in terms:
        if isinstance(term, Number):
            stack.append(_admitted(term.value, rules))
        elif term == NEGATE:
            stack[-1] = _admitted(-stack[-1], rules)
        else:
            right = stack.pop()
            if objection := rules.objection(stack[-1], term, right):
                raise Rejection("illegal-step", f"{shown_step(stack[-1], term, right)} {objection}")
            stack[-1] = calculate(stack[-1], term, right)
        values.append(stack[-1])
    return values


def _admitted(value: Value, rules: Rules) -> Value:
    if not rules.admits(value):
        kind = "an integer" if rules.steps == "integer" else "a positive integer"
        raise Rejection("illegal-step", f"uses {shown(value)}, which is not {kind}")
    return value
