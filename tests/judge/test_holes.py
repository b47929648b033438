import math
import operator
from fractions import Fraction
from itertools import combinations

import pytest

from sumgolf.game.hands import splits
from sumgolf.game.puzzle import Puzzle
from sumgolf_harness.judge.holes import HOLES, contest, hole_cases

STEPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def puzzle_of(case):
    count, *numbers, target = map(int, case.text.split())
    assert count == len(numbers)
    return Puzzle(tuple(numbers), target)


@pytest.mark.parametrize("hole", HOLES)
def test_the_seed_decides_the_cases(hole):
    first, again, other = ([case.text for case in hole_cases(hole, seed)] for seed in (1, 1, 2))
    assert first == again
    assert set(first) != set(other)


@pytest.mark.parametrize("hole", HOLES)
def test_a_hole_has_a_statement(hole):
    assert HOLES[hole].statement.read_text().startswith(f"# The {hole} hole")


@pytest.mark.parametrize("hole", HOLES)
def test_a_holes_own_answers_pass_its_checker(hole):
    for case in hole_cases(hole, 1):
        assert case.objection(HOLES[hole].answer(case.text)) is None, case.text


@pytest.mark.parametrize("seed", range(20))
def test_contest_cases_keep_to_the_statement(seed):
    puzzles = [puzzle_of(case) for case in hole_cases("contest", seed)]
    sizes = [len(puzzle.numbers) for puzzle in puzzles]
    assert (len(sizes), sizes.count(5), set(sizes)) == (100, 3, {1, 2, 3, 4, 5})
    assert all(0 <= number <= 100 for puzzle in puzzles for number in puzzle.numbers)
    assert all(0 <= puzzle.target <= 9999 for puzzle in puzzles)


def test_clock_cases_are_different_displays_with_all_the_impossible_ones():
    cases = hole_cases("clock", 1)
    impossible = {case.text.strip() for case in cases if case.objection("impossible") is None}
    assert impossible == {"16:48", "17:49", "17:59", "18:46", "19:47", "19:57"}
    assert len({case.text for case in cases}) == len(cases) == 100
    midnight = next(case for case in cases if case.text == "00:00\n")
    assert midnight.objection("0+0+0+0") is None
    assert "multiplies by zero" in midnight.objection("0*0+0+0")


def test_triangle_cases():
    cases = {tuple(sorted(map(int, case.text.split()))): case for case in hole_cases("triangle", 1)}
    assert [len(set(numbers) & set(range(21))) for numbers in cases] == [10, 10, 10]
    assert cases[tuple(range(10))].objection("6672") is None
    assert cases[tuple(range(10))].objection("139") == "there are 6672 arrangements"


def solver(number=Fraction, equal=operator.eq, hands=None, barred=None, steps=None, least=1):
    """A right solver, unless an argument plants a mistake."""
    steps = steps or {}

    def values(hand):
        if len(hand) == 1:
            return {number(hand[0]): str(hand[0])}
        table = {}
        for left, right in splits(hand):
            rights = values(right).items()
            for a, x in values(left).items():
                for b, y in rights:
                    for sign, step in {**steps, **STEPS, **steps}.items():
                        if barred and barred(len(left), sign, len(right), a, b):
                            continue
                        if b or step is not operator.truediv:
                            table.setdefault(step(a, b), f"({x}{sign}{y})")
        return table

    def answer(numbers, target):
        for hand in hands(numbers) if hands else [numbers]:
            for value, text in values(tuple(sorted(hand))).items():
                if len(hand) >= least and equal(value, target):
                    return text
        return "impossible"

    return answer


MISTAKES = {
    "floats compared exactly": solver(float),
    "floats within 1e-5": solver(float, lambda a, b: abs(a - b) < 1e-5),
    "floats within 1e-3": solver(float, lambda a, b: abs(a - b) < 1e-3),
    "floats within a relative 1e-5": solver(
        float, lambda a, b: math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-9)
    ),
    "floor division": solver(int, steps={"/": lambda a, b: a // b if b else a + b + 10**9}),
    **{
        f"no {op} between two pairs": solver(
            barred=lambda m, s, n, *_, op=op: (m, s, n) == (2, op, 2)
        )
        for op in STEPS
    },
    "numbers left out": solver(hands=lambda n: [n, *combinations(n, max(1, len(n) - 1))]),
    "numbers used again": solver(hands=lambda n: [n, *((*n, x) for x in n if len(n) < 4)]),
    "numbers as a set": solver(hands=lambda n: [set(n)]),
    "0/0 is 1": solver(steps={"/": lambda a, b: a / b if b else Fraction(1 if a == 0 else 10**9)}),
    "x/0 is 0": solver(steps={"/": lambda a, b: a / b if b else b}),
    "no single number": solver(least=2),
}


@pytest.fixture(scope="module")
def fixed_cases():
    """The cases of up to four numbers that all seeds share, whatever the order of the numbers."""

    def by_puzzle(seed):
        puzzles = ((puzzle_of(case), case) for case in hole_cases("contest", seed))
        return {(tuple(sorted(p.numbers)), p.target): case for p, case in puzzles}

    first, second, third = map(by_puzzle, (1, 2, 3))
    shared = sorted(first.keys() & second.keys() & third.keys(), key=lambda p: len(p[0]))
    return [(puzzle, first[puzzle]) for puzzle in shared if len(puzzle[0]) < contest.MOST_NUMBERS]


def test_a_right_solver_passes_the_fixed_cases(fixed_cases):
    assert len(fixed_cases) > 20
    assert not any(case.objection(solver()(*puzzle)) for puzzle, case in fixed_cases)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_fixed_cases_catch_a_mistake(fixed_cases, mistake):
    assert any(case.objection(MISTAKES[mistake](*puzzle)) for puzzle, case in fixed_cases)


@pytest.mark.parametrize(
    "barred",
    [lambda m, _, n, *__: {m, n} == {2, 3}, lambda m, _, n, a, b: a % 1 or b % 1],
    ids=["no pair with a triple", "no fractions"],
)
def test_a_fixed_case_of_five_numbers_catches_a_mistake(barred):
    numbers, target = (7, 12, 19, 45, 88), 280
    cases = {
        (*sorted(puzzle_of(c).numbers), puzzle_of(c).target): c for c in hole_cases("contest", 1)
    }
    assert cases[*numbers, target].objection(solver(barred=barred)(numbers, target))
