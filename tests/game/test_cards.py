from fractions import Fraction
from itertools import combinations

import pytest

from sumgolf import InputError
from sumgolf.game.cards import UNLIMITED, CardPool, as_game, as_pool, as_targets
from sumgolf.game.rules import CLASSIC, COUNTDOWN


@pytest.mark.parametrize(
    ("cards", "pool"),
    [
        pytest.param("1-3", CardPool((1, 2, 3), (UNLIMITED,) * 3), id="range"),
        pytest.param("-2..-1", CardPool((-2, -1), (UNLIMITED,) * 2), id="negative range"),
        pytest.param(" 5, 1 2", CardPool((1, 2, 5), (UNLIMITED,) * 3), id="list"),
        pytest.param([4, 2], CardPool((2, 4), (UNLIMITED,) * 2), id="integers"),
        pytest.param("1,1,2", CardPool((1, 2), (2, 1)), id="a repeat counts the copies"),
        pytest.param("1-2x4,9", CardPool((1, 2, 9), (4, 4, 1)), id="so does a count"),
    ],
)
def test_cards(cards, pool):
    assert as_pool(cards) == pool


@pytest.mark.parametrize("cards", ["1-4", "1-3x2,7,9", "1x5,2,3x3", "5x1"])
@pytest.mark.parametrize("size", range(1, 6))
def test_hands_are_listed_in_order_and_counted(cards, size):
    pool = as_pool(cards)
    deck = [c for c, n in zip(pool.cards, pool.copies, strict=True) for _ in range(min(n, size))]
    expected = sorted(set(combinations(deck, size)))
    assert list(pool.hands(size)) == expected
    assert pool.count_hands(size) == len(expected)


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("24", range(24, 25)),
        ("-3", range(-3, -2)),
        ("100-999", range(100, 1000)),
        ("-5 - 5", range(-5, 6)),
        ("6/2", range(3, 4)),
        ("2.5", (Fraction(5, 2),)),
        (range(3), range(3)),
    ],
)
def test_targets(text, targets):
    assert as_targets(text) == targets


def test_the_cards_bring_their_usual_game():
    assert as_game("1-9")[1:] == (4, range(24, 25), CLASSIC)
    assert as_game("Countdown")[1:] == (6, range(100, 1000), COUNTDOWN)
    assert as_game("countdown", 3, 0, "classic")[1:] == (3, range(1), CLASSIC)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "is not cards"),
        (["1-9x0"], "is not cards"),
        (["1,1/2"], "a pool holds only integers"),
        (["0.5"], "a pool holds only integers"),
        (["9-1"], "lower end first"),
        (["1-999999999999999999999"], "too many cards"),
        (["1-9", 0], "1 to 64 cards"),
        (["1,1,2", 4], "cannot be dealt from 3"),
        (["1-9", 4, "many"], "the target must be"),
        (["1-9", 4, range(0, 9, 2)], "consecutive"),
        (["1-9", 4, f"0-{10**30}"], "too many targets"),
    ],
)
def test_a_bad_game_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        as_game(*arguments)
