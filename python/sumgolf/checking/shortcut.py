"""The common case in microseconds: a short ASCII expression whose steps are legal.

Many answers share few shapes, such as `_/(_-_/_)`, so each shape is parsed once. Its steps then
run on unreduced pairs of integers. Anything unusual is left to the full check.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from sumgolf.checking.grading import miscount
from sumgolf.checking.verdict import CORRECT, Verdict, graded, missed
from sumgolf.errors import InputError
from sumgolf.game.operators import ARITHMETIC
from sumgolf.game.parser import Number, parse, tokenize
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import FOUR_OPERATIONS, Rules
from sumgolf.limits import MAX_DIGITS

Plan: TypeAlias = tuple[tuple[int, str, int], ...]
"""Steps on the numbers by position. Each leaves its result in place of its left operand."""

_SHAPE_CHARACTERS = frozenset("+-*/() ")
_small = {str(number): number for number in range(256)}.__getitem__  # twice as fast as `int`
_split = re.compile(r"([0-9][0-9]*+)").split  # a set in front lets the search skip ahead


def grade_plain(text: str, puzzle: Puzzle, rules: Rules) -> Verdict | None:
    """The verdict on a plain expression of two or more numbers; None on anything else."""
    # In a short text no number is too long, and the cache stays small.
    if len(text) > MAX_DIGITS or (rules.departures and not FOUR_OPERATIONS.covers(rules)):
        return None
    numbers, target = puzzle
    if "(-" in text:
        parts = re.split(r"((?<=\()-[1-9][0-9]*(?=\))|[1-9][0-9]*|0)", text)
        negatives = [int(part) for part in parts[1::2] if part[0] == "-"]
        if any(negatives.count(number) > numbers.count(number) for number in negatives):
            return None  # a negation, perhaps
    else:
        parts = _split(text)
    plan = _plan(*parts[::2])
    try:
        used = [*map(_small, parts[1::2])]
    except KeyError:
        used = [*map(int, parts[1::2])]
        if "0" in [part[0] for part in parts[1::2] if part != "0"]:
            return None
    if not plan or not (pair := _run(plan, used, rules)):
        return None
    top, bottom = pair
    fault = sorted(used) != sorted(numbers) and miscount(used, numbers, rules)
    if not fault and top == target * bottom:
        return graded("correct", CORRECT.reason, text, target)
    value = Fraction(top, bottom) if top % bottom else top // bottom
    if fault:
        return (
            None if Fraction in map(type, numbers) else graded("wrong-numbers", fault, text, value)
        )
    return graded("wrong-value", missed(value, target), text, value)


def _run(plan: Plan, numbers: list[int], rules: Rules) -> tuple[int, int] | None:
    """The value as a numerator and a denominator, or None if a step is illegal."""
    whole, positive = rules.steps != "rational", rules.steps == "positive"
    if positive and min(numbers) <= 0:
        return None
    tops, bottoms = numbers.copy(), [1] * len(numbers)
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
            return None
        if whole and (a % b or (positive and a <= 0)):
            return None
        tops[left], bottoms[left] = a, b
    return tops[0], bottoms[0]


@lru_cache(maxsize=4096)
def _plan(*gaps: str) -> Plan:
    """The steps of the shape that has these texts around its numbers; none if it is not plain."""
    shape = "".join(gaps)
    count = len(gaps) - 1
    if not _SHAPE_CHARACTERS.issuperset(shape) or sum(map(shape.count, ARITHMETIC)) != count - 1:
        return ()
    try:
        terms = parse(tokenize(" 1 ".join(gaps)))
    except InputError:
        return ()
    plan, stack, positions = [], [], iter(range(count))
    for term in terms:  # with one symbol between numbers, there is no sign and no `**`
        if isinstance(term, Number):
            stack.append(next(positions))
        else:
            plan.append((stack[-2], term, stack.pop()))
    return tuple(plan)
