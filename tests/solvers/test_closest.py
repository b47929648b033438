import pickle
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from sumgolf import InputError, LimitExceeded, Limits, Rules, check, closest
from sumgolf.game.operators import ARITHMETIC, calculate
from sumgolf.game.rules import CLASSIC, COUNTDOWN, RULE_SETS
from sumgolf.solvers import native

EVERY_RULE_SET = {
    f"{name}-{use}-{steps}": replace(RULE_SETS[name], use=use, steps=steps)
    for name in ("classic", "clock", "clock-strict")
    for use in ("all", "any")
    for steps in ("rational", "integer", "positive")
}


def fewest_numbers_by_value(numbers, rules):
    """Every value that can be made, by brute force."""

    @cache
    def values(hand):
        if len(hand) == 1:
            return set(filter(rules.admits, hand))
        found = set()
        for mask in range(1, 2 ** len(hand) - 1):
            left = tuple(n for at, n in enumerate(hand) if mask >> at & 1)
            right = tuple(n for at, n in enumerate(hand) if not mask >> at & 1)
            for a, operator, b in product(values(left), ARITHMETIC, values(right)):
                if rules.objection(a, operator, b) is None:
                    found.add(calculate(a, operator, b))
        return found

    sizes = range(len(numbers), 0, -1) if rules.use == "any" else [len(numbers)]
    return {v: size for size in sizes for hand in combinations(numbers, size) for v in values(hand)}


def assert_agrees_with_brute_force(rules, size, random):
    cards = random.choice([range(-2, 4), range(14), [0, 1, 2, -7, 25, 10**20, 10**20 + 1]])
    numbers = random.choices(cards, k=size)
    fewest = fewest_numbers_by_value(numbers, rules)
    ordered = sorted(fewest) or [0]
    at = random.randrange(len(ordered))
    tie = Fraction(ordered[at - 1] + ordered[at], 2)
    near = [0, ordered[at], tie, random.randint(-200, 999), Fraction(random.randint(-99, 99), 7)]
    for target in [*near, 10**90, -(10**90)]:
        if max(map(abs, target.as_integer_ratio())) >= 10**100:
            continue
        found = closest(numbers, target, rules)
        if not fewest:
            assert found is None
            continue
        best = min(fewest, key=lambda value: (abs(value - target), value))
        assert (found.value, len(found.numbers)) == (best, fewest[best]), (numbers, target)
        assert check(found, numbers, target, rules).name in ("correct", "wrong-value")


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_agrees_with_brute_force(name):
    random = Random(name)
    for size in 1, 2, 2, 3, 3, 3, 4, 4, 4:
        assert_agrees_with_brute_force(EVERY_RULE_SET[name], size, random)


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_agrees_with_brute_force_on_larger_hands(name):
    random, rules = Random(name), EVERY_RULE_SET[name]
    for size in [4] * 20 + [5] * 4 + [6] * (rules.steps == "positive"):
        assert_agrees_with_brute_force(rules, size, random)


@pytest.mark.parametrize(
    ("numbers", "target", "rules", "value", "count"),
    [
        pytest.param([3, 3, 8, 8], 24, "classic", 24, 4, id="exact"),
        pytest.param([1, 1, 1, 1], 24, "classic", 4, 4, id="far"),
        pytest.param([2, 4], 7, "classic", 6, 2, id="the lower on a tie"),
        pytest.param([2, 3], "0.7", "classic", Fraction(2, 3), 2, id="a fraction"),
        pytest.param([1, 1, 2, 2, 3, 3], 999, "countdown", 81, 6, id="a poor countdown hand"),
        pytest.param([1, 2, 3, 4, 25, 100], 100, "countdown", 100, 1, id="one number will do"),
        pytest.param([5, 7], -3, "countdown", 2, 2, id="a target below every value"),
        pytest.param(range(1, 21), 399, "countdown", 399, 3, id="the fewest of many"),
    ],
)
def test_known_answers(numbers, target, rules, value, count):
    found = closest(numbers, target, rules)
    assert (found.value, len(found.numbers)) == (value, count)


def test_none_when_nothing_can_be_made():
    assert closest([0, -3], 5, "countdown") is None


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        pytest.param(Limits(seconds=0.02), "time limit of 0.02 s", id="time"),
        pytest.param(Limits(memory=10**5), "memory limit", id="memory"),
    ],
)
def test_a_limit_raises(limits, cause):
    with pytest.raises(LimitExceeded, match=cause):
        closest([3, 7, 11, 19, 23, 41, 53, 67, 79], 10**30, limits=limits)


@pytest.mark.parametrize("limits", [Limits(seconds=0), Limits(seconds=0.05), Limits(memory=10**5)])
@pytest.mark.parametrize(
    ("numbers", "rules"),
    [
        pytest.param([3, 7, 11, 19, 23, 41, 53, 67, 79], CLASSIC, id="in the kernel"),
        pytest.param([3, 7, 11, 19, 23, 41, 53, 67, 79], COUNTDOWN, id="integers"),
        pytest.param([Fraction(1, 2), 7, 11, 19, 23, 41, 53, 67, 79], CLASSIC, id="in Python"),
        pytest.param([79, 67, 53, 41, 23, 19, 11, 7, 3], Rules(operators="+*"), id="other rules"),
    ],
)
def test_a_limit_carries_the_best_so_far(numbers, rules, limits):
    target = 123456789012
    with pytest.raises(LimitExceeded) as raised:
        closest(numbers, target, rules, limits=limits)
    best = pickle.loads(pickle.dumps(raised.value)).best
    assert check(str(best), numbers, best.value, rules)
    assert abs(best.value - target) < target / 2


@pytest.mark.slow
@pytest.mark.skipif(not native.AVAILABLE, reason="the C kernel is not built")
def test_one_to_nine_comes_no_nearer_a_billion_than_their_largest_product():
    found = closest(range(1, 10), 10**9, limits=Limits(seconds=600, threads=2))
    assert found.value == (1 + 2) * 3 * 4 * 5 * 6 * 7 * 8 * 9


def test_a_bad_puzzle_raises():
    with pytest.raises(InputError):
        closest([], 24)
