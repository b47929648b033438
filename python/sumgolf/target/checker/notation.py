"""An answer as a person writes it: its symbols made ASCII, and its text cut into equations."""

import re
from collections.abc import Container
from typing import NamedTuple

from sumgolf.limits import MAX_NUMBERS
from sumgolf.target.checker.syntax import Term, numbers_in, parse, tokenize
from sumgolf.target.checker.verdict import Rejection
from sumgolf.target.puzzle import Value

_MOST_STEPS = 4 * MAX_NUMBERS

_SPELLINGS = {
    "*": "×✕✖⨯·⋅∙∗＊",
    "/": "÷:∕⁄／➗",
    "-": "−–—‐‑－➖",
    "+": "＋➕",
    "=": "＝≈",
    "(": "（",
    ")": "）",
    ",": "，；;→⇒",
    ".": "。",
    "^2": "²",
    "^3": "³",
    " sqrt ": "√",
    " ": "\ufeff\u200b\ufe0f",
}
_ASCII = {ord(symbol): plain for plain, symbols in _SPELLINGS.items() for symbol in symbols}

_NUMBERING = re.compile(r"^(?:[0-9]{1,2}[.)] |• ?)", re.M)
_BULLET = re.compile(r"^[-*] (?=.*=)", re.M)
_NOTE = re.compile(r"\( ?(?:left|remaining)\b[^()\n]*\)?|step ?[0-9]+ ?[:.)]", re.I)
_TIMES = re.compile(r"[xX](?<![A-Za-z].)(?![A-Za-z])")
_LINE_WRAP = re.compile(r"(?<=[-+*/(\[{=])\n|\n(?=[+*/)\]}=](?! [A-Za-z]))")
_SEPARATOR = re.compile(r"[,\n]|[-=]>|\.(?![0-9])|\b(?:and|then)\b", re.I)


class Side(NamedTuple):
    """One side of an equation."""

    tokens: list[str]
    terms: list[Term]


def normalize(text: str) -> str:
    """The text with ASCII operators, single spaces, and no list marks or `(left: ...)` notes."""
    lines = [" ".join(words) for line in text.splitlines() if (words := line.split())]
    text = "\n".join(lines)
    unlisted, bullets = _BULLET.subn("", text)
    if bullets > 1:  # a lone dash is a minus sign
        text = unlisted
    text = _TIMES.sub("*", _NOTE.sub(",", text).translate(_ASCII)).replace(" != ", " ≠ ")
    return _NUMBERING.sub("", _LINE_WRAP.sub(" ", text)).strip(", \n")


def statements(text: str) -> list[str]:
    """Normalized text, cut at commas, full stops and line breaks."""
    return [piece for piece in map(str.strip, _SEPARATOR.split(text)) if piece]


def read_equations(text: str) -> list[list[Side]]:
    """The steps of a normalized answer, each as its sides. A lone expression is one side."""
    steps = statements(text) if "=" in text else [text.removesuffix(".")]
    if max(len(steps), text.count("=")) > _MOST_STEPS:
        raise Rejection("unreadable", f"the limit is {_MOST_STEPS} steps in an answer")
    equations = [[_side(side) for side in step.split("=")] for step in steps or [""]]
    for number, sides in enumerate(equations[:-1], 1):
        if len(sides) == 1:
            raise Rejection("unreadable", f"step {number} has no result")
    return equations


def calculation(sides: list[Side], at_hand: Container[Value]) -> Side:
    """The side that does the work. The others only claim its value."""

    def weight(side: Side) -> tuple[int, bool, bool]:
        numbers = numbers_in(side.terms)
        is_fraction = side.terms[2:] == ["/"]
        return len(numbers), not is_fraction, all(number.value in at_hand for number in numbers)

    return max(sides, key=weight)


def _side(text: str) -> Side:
    tokens = tokenize(text)
    return Side(tokens, parse(tokens))
