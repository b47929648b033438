"""From the text of one expression to its terms in postfix order, in one pass with no recursion."""

import re
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from sumgolf.checking.verdict import Rejection, quoted
from sumgolf.game.puzzle import Value, simplest, too_many_digits
from sumgolf.limits import MAX_DEPTH, MAX_DIGITS, MAX_LINE_BYTES, MB


class Number(NamedTuple):
    """A number, and how it is written. A minus sign right before it is a part of it."""

    value: Value
    text: str


Term: TypeAlias = Number | str

NEGATE = "negate"

# Operators that no game allows are parsed too, so that they are illegal rather than unreadable.
_INFIX = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2, "mod": 2, "**": 3, "^": 3}
_PREFIX = {"-": NEGATE, "sqrt": "sqrt"}
_PRECEDENCE = {**_INFIX, NEGATE: 4, "sqrt": 4}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|\*\*|//|[A-Za-z]+|\S")


def require_size(text: str) -> None:
    """Reject an answer that is too long to be read."""
    if len(text) > MAX_LINE_BYTES or len(text.encode(errors="replace")) > MAX_LINE_BYTES:
        raise Rejection("unreadable", f"the limit is {MAX_LINE_BYTES // MB} MB in an answer")


def tokenize(text: str) -> list[str]:
    """The numbers, words and symbols of a text."""
    return _TOKEN.findall(text)


def numbers_in(terms: list[Term]) -> list[Number]:
    """The numbers of an expression, from left to right."""
    return [term for term in terms if isinstance(term, Number)]


def parse(tokens: list[str]) -> list[Term]:
    """The terms of an expression, by the shunting-yard method. Raises if it is unreadable."""
    terms: list[Term] = []
    waiting: list[str] = []
    brackets: list[tuple[str, list[str]]] = []
    complete, previous = False, ""
    for token in tokens:
        if complete and token in _INFIX:
            while waiting and _PRECEDENCE[waiting[-1]] >= _INFIX[token]:
                terms.append(waiting.pop())
            waiting.append(token)
            complete = False
        elif complete and token == "!":
            terms.append(token)
        elif complete and brackets and token == _CLOSERS[brackets[-1][0]]:
            terms.extend(reversed(waiting))
            waiting = brackets.pop()[1]
        elif not complete and _is_number(token):
            signed = waiting[-1:] == [NEGATE]
            if signed:
                waiting.pop()
            terms.append(_number(token, signed))
            complete = True
        elif not complete and token in _CLOSERS:
            if len(brackets) == MAX_DEPTH:
                raise Rejection("unreadable", f"the limit is {MAX_DEPTH} levels of parentheses")
            brackets.append((token, waiting))
            waiting = []
        elif not complete and token in _PREFIX:
            waiting.append(_PREFIX[token])
        elif token != "+" or (previous and previous not in _CLOSERS):
            raise Rejection("unreadable", _misplaced(token, previous, complete))
        previous = token
    if not complete:
        cause = f"a number is missing after {quoted(previous)}"
        raise Rejection("unreadable", cause if previous else "there is no expression")
    if brackets:
        raise Rejection("unreadable", f"{quoted(brackets[-1][0])} is never closed")
    return terms + waiting[::-1]


def _is_number(token: str) -> bool:
    return "0" <= token[0] <= "9"


def _number(digits: str, signed: bool) -> Number:
    """An integer or a decimal, or the fraction that stands for a result in a chain."""
    if len(digits) - digits.count(".") > MAX_DIGITS and "/" not in digits:
        raise Rejection("unreadable", str(too_many_digits()))
    text = "-" + digits if signed else digits
    return Number(int(text) if digits.isdigit() else simplest(Fraction(text)), text)


def _misplaced(token: str, previous: str, complete: bool) -> str:
    """Why a token cannot stand where it does."""
    if _is_number(token) or token in _CLOSERS or token == "sqrt":
        return f"an operator is missing between {quoted(previous)} and {quoted(token)}"
    if token not in (*_INFIX, *_CLOSERS.values(), "!"):
        return f"{quoted(token)} is not a number, an operator or a parenthesis"
    if complete:
        return f"{quoted(token)} matches no opening bracket"
    return f"a number is missing before {quoted(token)}"
