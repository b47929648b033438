"""The different solutions under the rules beyond the four operations."""

from fractions import Fraction
from random import Random

import pytest

from sumgolf import Limits, Rules, solutions
from sumgolf.distinct import general
from sumgolf.game.puzzle import Puzzle
from sumgolf.limits import Budget

POWERS = Rules(operators="+-*/^")


def texts(*arguments, **options):
    return [str(expression) for expression in solutions(*arguments, **options)]


def test_a_hundred_from_the_digits_with_sums():  # Rosetta Code, less its one with a leading minus
    rules = Rules(operators="+-", order="given", join=True)
    found = texts(range(1, 10), 100, rules, distinct="algebraic")
    assert len(found) == 11
    assert "123-45-67+89" in found


def test_it_finds_the_same_forms_as_the_listing_for_four_operations():
    random = Random(0)
    for _ in range(60):
        rules = Rules(use=random.choice(["all", "any"]), zero_factor=random.random() < 0.5)
        numbers = tuple(random.choices((0, 1, 2, 3, 4, 6, -2, Fraction(1, 2)), k=4))
        puzzle = Puzzle(numbers, random.choice([0, 1, 2, 6]))
        found = general.find(puzzle, rules, Budget(Limits()), zero_absorbs=False)
        assert len(found) == len(solutions(*puzzle, rules, distinct="algebraic")), (puzzle, rules)


@pytest.mark.parametrize(
    ("numbers", "target", "rules", "human", "algebraic"),
    [
        ([2, 4], 16, POWERS, ["2^4", "4^2"], 2),
        ([1, 5, 7], 1, Rules(operators="+*^"), ["1^(5+7)"], 6),
        ([2, 3], 8, Rules(operators="+", unary="factorial"), ["2+3!"], 3),
        ([2, 3], 1, Rules(operators="+-", unary="neg"), ["3-2"], 1),
        ([1, 2, 3], 6, Rules(order="given"), ["1+2+3", "1*2*3"], 2),
        ([1, 2, 3], 15, Rules(operators="+", join=True), ["2+13", "3+12"], 2),
    ],
)
def test_what_counts_as_different(numbers, target, rules, human, algebraic):
    assert texts(numbers, target, rules) == human
    assert len(solutions(numbers, target, rules, distinct="algebraic")) == algebraic
