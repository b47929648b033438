"""The common case in microseconds: a short ASCII expression that is correct.

Many answers share few shapes, such as `_/(_-_/_)`, so each shape is parsed once. Its steps then
run on unreduced pairs of integers. The shortcut only ever accepts; all else gets the full check.
"""

import re
from functools import lru_cache
from typing import TypeAlias

from sumgolf.target.checker.syntax import Number, parse
from sumgolf.target.checker.verdict import Rejection
from sumgolf.target.puzzle import Puzzle
from sumgolf.target.rules import OPERATORS, Rules

Plan: TypeAlias = tuple[tuple[int, str, int], ...]
"""Steps on the numbers by position. Each leaves its result in place of its left operand."""

_LONGEST = 500  # characters; this bounds the memory of the cache and the size of the integers
_SHAPE_CHARACTERS = frozenset("+-*/() ")
_split = re.compile(r"([1-9][0-9]*|0)").split
_split_signed = re.compile(r"((?<=\()-[1-9][0-9]*(?=\))|[1-9][0-9]*|0)").split


def is_plainly_correct(text: str, puzzle: Puzzle, rules: Rules) -> bool:
    """True only if the text is a correct expression in the strict notation."""
    if len(text) > _LONGEST:
        return False
    parts = _split_signed(text) if "(-" in text else _split(text)
    plan = _plan(*parts[::2])
    if plan is None:
        return False
    numbers, target = puzzle
    tops = list(map(int, parts[1::2]))
    if sorted(tops) != sorted(numbers) and not (rules.use == "any" and _among(tops, numbers)):
        return False
    whole, positive = rules.steps != "rational", rules.steps == "positive"
    if positive and min(tops) <= 0:
        return False
    bottoms = [1] * len(tops)
    for left, operator, right in plan:
        a, b, c, d = tops[left], bottoms[left], tops[right], bottoms[right]
        if operator == "+":
            a, b = a * d + c * b, b * d
        elif operator == "-":
            a, b = a * d - c * b, b * d
        elif operator == "*" and ((a and c) or rules.zero_factor):
            a, b = a * c, b * d
        elif operator == "/" and c and (a or rules.zero_numerator):
            a, b = a * d, b * c
        else:
            return False
        if whole and (a % b or (positive and a <= 0)):
            return False
        tops[left], bottoms[left] = a, b
    return tops[0] == target * bottoms[0]


@lru_cache(maxsize=4096)
def _plan(*gaps: str) -> Plan | None:
    """The steps of the shape that has these texts around its numbers, if it is a plain one."""
    if not _SHAPE_CHARACTERS.issuperset("".join(gaps)):
        return None
    try:
        terms = parse(" 1 ".join(gaps))
    except Rejection:
        return None
    plan, stack, position = [], [], 0
    for term in terms:
        if term == Number(1, "1"):
            stack.append(position)
            position += 1
        elif isinstance(term, str) and term in OPERATORS:
            plan.append((stack[-2], term, stack.pop()))
        else:
            return None
    return tuple(plan)


def _among(used: list[int], numbers: tuple[int, ...]) -> bool:
    """Whether each number is used no more often than it was dealt."""
    return all(used.count(number) <= numbers.count(number) for number in used)
