from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from sumgolf import InputError, Rules, solve
from sumgolf.game.puzzle import make_puzzle


@pytest.mark.parametrize(
    ("given", "value"),
    [
        pytest.param("5/2", Fraction(5, 2), id="fraction"),
        pytest.param(" −5 / 2 ", Fraction(-5, 2), id="spaced, with a Unicode minus"),
        pytest.param("2.5", Fraction(5, 2), id="decimal"),
        pytest.param(0.1, Fraction(1, 10), id="a float is what it prints as"),
        pytest.param(1e22, 10**22, id="a float with an exponent"),
        pytest.param(Decimal("24.0"), 24, id="Decimal"),
        pytest.param(Fraction(48, 2), 24, id="whole fraction"),
        pytest.param(np.int64(24), 24, id="numpy"),
        pytest.param("9" * 100, 10**100 - 1, id="at the digit limit"),
    ],
)
def test_targets_are_exact(given, value):
    target = make_puzzle([1], given).target
    assert (target, type(target)) == (value, type(value))


@pytest.mark.parametrize(
    ("numbers", "target", "cause"),
    [
        pytest.param([], 1, "at least one number", id="no numbers"),
        pytest.param([None], 1, "a number must be one integer", id="None among the numbers"),
        pytest.param("1234", 1, "must be a list", id="a string of digits"),
        pytest.param([1] * 65, 1, "limit is 64", id="too many numbers"),
        pytest.param([10**100], 1, "100 digits", id="long number"),
        pytest.param([-(10**100)], 1, "100 digits", id="long negative number"),
        pytest.param([1], 10**100, "100 digits", id="long target"),
        pytest.param([1], "1" * 5000, "100 digits", id="past Python's own limit"),
        pytest.param([1], Decimal("1e999999999"), "100 digits", id="huge exponent"),
        pytest.param([1], "1/0", "divides by zero", id="zero denominator"),
        pytest.param([1], float("nan"), "must be one integer", id="nan"),
        pytest.param([1], float("inf"), "must be one integer", id="infinity"),
        pytest.param([1], None, "must be one integer", id="None"),
    ],
)
def test_bad_puzzles_say_why(numbers, target, cause):
    with pytest.raises(InputError, match=cause):
        solve(numbers, target)


def test_bad_rules_list_the_choices():
    with pytest.raises(InputError, match="classic, clock, clock-strict, countdown"):
        solve([1], 1, rules="chess")
    with pytest.raises(InputError, match="rational, integer, natural, positive"):
        Rules(steps="real")
