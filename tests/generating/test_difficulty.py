import math
import runpy

import pytest

from sumgolf import difficulty
from sumgolf.generating.difficulty import HAND_WEIGHTS, SOLUTION_WEIGHTS


@pytest.fixture(scope="module")
def script(root):
    return runpy.run_path(str(root / "scripts" / "fit_difficulty.py"))


@pytest.fixture(scope="module")
def table(script, shared_data):
    return script["read"](shared_data / "human_times_24.csv")


def test_the_weights_come_from_the_fitted_hands_alone(script, table):
    fitted, held_out = table
    assert not {hand.numbers for hand in fitted} & {hand.numbers for hand in held_out}
    shipped = [*SOLUTION_WEIGHTS, *HAND_WEIGHTS]
    assert script["fit"](fitted).tolist() == pytest.approx(shipped, abs=0.011)


def test_it_ranks_hands_that_it_was_not_fitted_to(script, table):
    _, held_out = table
    rated = [difficulty(hand.numbers, 24) for hand in held_out]
    assert len(rated) == 227
    assert script["rank_correlation"](rated, held_out) >= 0.70


def test_the_script_fits_the_measure_that_the_library_computes(script):
    hand = script["measure"]("2 4 8 10", 1.0)
    predicted, _ = script["predict"](hand, [*SOLUTION_WEIGHTS, *HAND_WEIGHTS])
    assert difficulty([2, 4, 8, 10], 24) == round(predicted, 2)


def test_rank_correlation_shares_tied_ranks(script):
    hands = [script["measure"]("1 2 3 4", seconds) for seconds in (1, 2, 3, 40)]
    assert script["rank_correlation"]([5, 7, 7, 9], hands) == pytest.approx(math.sqrt(0.9))


def test_well_known_hands_are_in_order():
    hands = [1, 1, 4, 6], [2, 4, 8, 10], [5, 7, 12, 12], [3, 3, 8, 8], [1, 1, 1, 1]
    rated = [difficulty(hand, 24) for hand in hands]
    assert rated == sorted(set(rated))
    assert rated[-1] == math.inf


def test_the_rules_count():
    assert difficulty([3, 3, 8, 8], 24, "countdown") < difficulty([3, 3, 8, 8], 24)


@pytest.mark.parametrize(
    ("numbers", "target"),
    [
        pytest.param([5], 5, id="one card"),
        pytest.param([0, 0, 0], 0, id="zeros"),
        pytest.param([-3, 2, 7], "-1/7", id="negative numbers and a fraction"),
        pytest.param([10**99] * 4 + [10**99 - 1], 10**99 - 1, id="huge numbers"),
    ],
)
def test_any_solvable_puzzle_has_a_finite_difficulty(numbers, target):
    assert math.isfinite(difficulty(iter(numbers), target))


@pytest.mark.parametrize(
    ("numbers", "released"), [([1, 3, 3], 2.11), ([1, 2, 3], 1.3), ([1, 2, 3, 5], 2.06)]
)
def test_a_difficulty_for_the_target_1_stays_as_seeds_depend_on_it(numbers, released):
    assert difficulty(numbers, 1) == released
