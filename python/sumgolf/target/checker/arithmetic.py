"""The value of an expression, if the rules allow each of its steps."""

from collections.abc import Container

from sumgolf.limits import MAX_NUMBERS
from sumgolf.target.checker.syntax import NEGATE, Number, Term
from sumgolf.target.checker.verdict import Rejection
from sumgolf.target.checker.wording import quoted, shown, shown_step
from sumgolf.target.puzzle import Value
from sumgolf.target.rules import OPERATORS, Rules, calculate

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
