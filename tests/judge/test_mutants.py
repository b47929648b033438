"""Right solvers pass each bundled hole, and every one with a mistake planted in it is rejected.

A mutant is called as a function on the hole's cases. The case that it fails is an input in range
on which it is wrong.
"""

import itertools
import math
import operator
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import pytest

from sumgolf.game.hands import splits
from sumgolf_harness.judge.holes import hole_batches

STEPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def solver(number=Fraction, equal=operator.eq, hands=None, barred=None, steps=None, only=None):
    """A right solver, unless an argument plants a mistake.

    `barred(kind, a, b, result)` drops steps; a kind is such as `2*3`, a pair times a triple. With
    `only`, the mistake is made on hands of that size alone, and the others are not asked.
    """
    steps = {**(steps or {}), **STEPS, **(steps or {})}.items()  # the changed ones first

    def answer(numbers, target):
        @cache
        def table(hand):
            found = {}
            for value, way in made(hand):
                found.setdefault(value, way)
            return found

        def made(hand):
            if len(hand) == 1:
                yield number(hand[0]), hand[0]
            for (left, right), (sign, step) in product(splits(hand), steps):
                kind = f"{len(left)}{sign}{len(right)}"
                if sign in "+*" and len(left) > len(right):
                    continue
                for (a, x), (b, y) in product(table(left).items(), table(right).items()):
                    try:
                        value = step(a, b)
                    except ZeroDivisionError:
                        continue
                    if not (barred and barred(kind, a, b, value)):
                        yield value, (x, sign, y)

        if only and len(numbers) != only:
            return None
        for hand in hands(numbers) if hands else [numbers]:
            for value, way in made(tuple(sorted(hand))):
                if equal(value, target):
                    return str(way).replace(",", "").replace("'", "")
        return "impossible"

    return answer


def within(tolerance):
    return solver(float, lambda a, b: abs(a - b) < tolerance)


def without(*kinds, only=None):
    return solver(barred=lambda kind, *_: kind in kinds, only=only)


def in_32_bits(value):
    return (value + 2**31) % 2**32 - 2**31


def unreduced(equal, word=int):
    """Fractions as two integers, of which nothing is cancelled or checked."""
    steps = {
        "+": lambda a, b: (word(a[0] * b[1] + b[0] * a[1]), word(a[1] * b[1])),
        "-": lambda a, b: (word(a[0] * b[1] - b[0] * a[1]), word(a[1] * b[1])),
        "*": lambda a, b: (word(a[0] * b[0]), word(a[1] * b[1])),
        "/": lambda a, b: (word(a[0] * b[1]), word(a[1] * b[0])),
    }
    barred = (lambda kind, a, b, value: not value[1]) if word is not int else None
    return solver(lambda n: (n, 1), equal, steps=steps, barred=barred)


def but_for(mistake):
    """A right solver that is asked another puzzle than the one given."""
    return lambda numbers, target: solver()(*mistake(numbers, target))


CONTEST = {
    "floats compared exactly": solver(float),
    **{f"floats within {each:g}": within(each) for each in (1e-3, 1e-5, 1e-7, 1e-9, 1e-12)},
    "floats within a relative 1e-7": solver(
        float, lambda a, b: math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-8)
    ),
    "floats rounded to 6 places": solver(float, lambda a, b: round(a, 6) == b),
    "floor division": solver(int, steps={"/": operator.floordiv}),
    "whole steps only": solver(barred=lambda kind, a, b, value: value.denominator > 1),
    "whole steps only, among five": solver(barred=lambda *step: step[3].denominator > 1, only=5),
    "steps below 10000": solver(barred=lambda kind, a, b, value: abs(value) >= 10_000),
    "steps in 16 bits, among five": solver(barred=lambda *step: abs(step[3]) >= 2**16, only=5),
    "no step of zero": solver(barred=lambda kind, a, b, value: not value),
    **{f"no {kind}": without(kind) for kind in ("2+2", "2-2", "2*2", "2/2", "1/3", "1-3", "3/1")},
    **{f"no {kind}": without(kind, only=5) for kind in ("2+3", "2*3", "2-3", "3-2", "2/3", "3/2")},
    "no 1/4": without("1/4", only=5),
    "no 4/1": without("4/1", only=5),
    "numbers left out": solver(hands=lambda n: [n, *combinations(n, max(1, len(n) - 1))]),
    "numbers left out, among five": solver(hands=lambda n: [*combinations(n, 4), n], only=5),
    "numbers used again": solver(hands=lambda n: [n, *((*n, x) for x in n if len(n) < 4)]),
    "numbers as a set": solver(hands=lambda n: [set(n)]),
    "zeros dropped": solver(hands=lambda n: [[x for x in n if x] or n]),
    "no single number": solver(hands=lambda n: [n] * (len(n) > 1)),
    "one number is always right": solver(equal=lambda a, b: True, only=1),
    "x/0 is 0": solver(steps={"/": lambda a, b: a / b if b else b}),
    "0/0 is anything": unreduced(lambda a, target: a[0] == a[1] * target),
    "32 bits": unreduced(lambda a, target: a[0] == in_32_bits(a[1] * target), in_32_bits),
    "the sign is ignored": solver(equal=lambda a, b: abs(a) == b),
    "the value is rounded down": solver(equal=lambda a, b: math.floor(a) == b),
    "a target has three digits": but_for(lambda numbers, target: (numbers, target % 1000)),
}


def times_zero(kind, a, b, value):
    return "*" in kind and not value


def on_the_clock(barred=lambda *step: False, **mistake):
    answer = solver(barred=lambda *step: times_zero(*step) or barred(*step), **mistake)
    return lambda *digits: answer(digits, 0)


def golfed(old, new):
    """A golfed solution, which tries chains from left to right, with one change."""
    source = """next((
        e for p in permutations(sorted(s)) for o in combinations_with_replacement("+/*+-/", 3)
        if not eval((e := "(((" + ")%s".join(p) % o).replace("/", "*9"))
    ), "impossible")"""
    assert old in source
    code = compile(source.replace(old, new), "short.py", "eval")
    return lambda *digits: eval(code, vars(itertools) | {"s": list(map(str, digits))})


CLOCK = {
    "the operators -/*+-": golfed("+/*+-/", "-/*+-"),
    "no product in a chain": golfed("+/*+-/", "+/+-/"),
    "digits in ascending order": golfed("permutations(sorted(s))", "[sorted(s)]"),
    "times zero": lambda *digits: solver()(digits, 0),
    "no zero divided": on_the_clock(lambda kind, a, b, value: "/" in kind and not a),
    "no division": on_the_clock(lambda kind, *_: "/" in kind),
    "floor division": on_the_clock(number=int, steps={"/": operator.floordiv}),
    "digits as a set": on_the_clock(hands=lambda n: [set(n)]),
    "a leading zero dropped": on_the_clock(hands=lambda n: [n[not n[0] :]]),
    "impossible only until 19:47": lambda *digits: (
        "1-1" if digits == (1, 9, 5, 7) else golfed("next", "next")(*digits)
    ),
    "one display forgotten": lambda *digits: (
        "impossible" if digits == (2, 1, 3, 7) else golfed("next", "next")(*digits)
    ),
}


def counter(read=list, wanted=lambda total: True, sides=(4, 4, 5), report=str):
    """Chooses the corners, and then the numbers inside each side."""

    def answer(*numbers):
        numbers, count = read(numbers), 0
        orders = math.prod(math.factorial(side - 2) for side in sides)
        for a, d, h in permutations(numbers, 3):
            rest = Counter(numbers) - Counter((a, d, h))
            total, odd = divmod(sum(numbers) + a + d + h, 3)
            if odd or not wanted(total):
                continue
            for first in combinations(rest.elements(), sides[0] - 2):
                if a + d + sum(first) == total:
                    others = combinations((rest - Counter(first)).elements(), sides[1] - 2)
                    count += orders * sum(a + h + sum(second) == total for second in others)
        return report(count)

    return answer


TRIANGLE = {
    "always the digits": counter(read=lambda numbers: list(range(10))),
    "shifted to start at 0": counter(read=lambda numbers: [n - min(numbers) for n in numbers]),
    "ranks for numbers": counter(read=lambda numbers: list(map(sorted(numbers).index, numbers))),
    "one digit a number": counter(read=lambda numbers: [n % 10 for n in numbers]),
    "numbers below 20": counter(read=lambda numbers: [min(n, 19) for n in numbers]),
    "zero ends the line": counter(read=lambda numbers: [n for n in numbers if n]),
    "sums up to 60": counter(wanted=lambda total: total <= 60),
    "sums from 25": counter(wanted=lambda total: total >= 25),
    "even sums": counter(wanted=lambda total: total % 2 == 0),
    "sides of 3, 4 and 6": counter(sides=(3, 4, 6)),
    "reflections are the same": counter(report=lambda count: str(count // 2)),
    "nothing for no arrangement": counter(report=lambda count: str(count or "")),
    "a count in 12 bits": counter(report=lambda count: str(count % 4096)),
}

MUTANTS = {"contest": CONTEST, "clock": CLOCK, "triangle": TRIANGLE}
RIGHT = {"contest": solver(), "clock": golfed("next", "next"), "triangle": counter()}
QUICK = ("floats within 1e-09", "no 2/2", "0/0 is anything", "the operators -/*+-", "even sums")


def arguments(hole, text):
    if hole == "clock":
        return map(int, filter(str.isdigit, text))
    numbers = list(map(int, text.split()))
    return numbers if hole == "triangle" else (numbers[1:-1], numbers[-1])


def first_failure(hole, answer, batches):
    """The shortest inputs come first, since they take the least time."""
    for case in sorted(
        (case for batch in batches for case in batch), key=lambda c: len(c.text.split())
    ):
        line = answer(*arguments(hole, case.text))
        if line is not None and case.objection(line):
            return case.text
    return None


def survivors(hole, batches, names=None):
    chosen = {name: each for name, each in MUTANTS[hole].items() if not names or name in names}
    assert chosen
    return [name for name, each in chosen.items() if not first_failure(hole, each, batches)]


@pytest.mark.parametrize("hole", MUTANTS)
def test_a_few_mutants_are_rejected(batches, hole):
    assert survivors(hole, batches(hole, 1), QUICK) == []


@pytest.mark.slow
@pytest.mark.parametrize("hole", MUTANTS)
def test_the_right_solver_passes_and_no_mutant_does(batches, hole):
    assert first_failure(hole, RIGHT[hole], batches(hole, 1)) is None
    assert survivors(hole, batches(hole, 1)) == []


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("hole", MUTANTS)
def test_no_mutant_survives_any_seed(hole, seed):
    assert survivors(hole, hole_batches(hole, seed)) == []
