from collections import Counter
from itertools import islice, permutations, product

import pytest

from sumgolf import Rules
from sumgolf.game.cards import as_game
from sumgolf.game.puzzle import make_puzzle
from sumgolf.generating.deck import Deck, permutation


@pytest.mark.parametrize("length", [0, 1, 2, 3, 4, 15, 16, 17, 1000])
def test_a_permutation_has_each_number_once(length):
    assert sorted(permutation(length, 1)) == list(range(length))


def test_any_number_is_as_likely_to_come_first():
    firsts = Counter(next(permutation(10, seed)) for seed in range(3000))
    assert all(230 < firsts[number] < 370 for number in range(10))


@pytest.mark.parametrize(
    ("cards", "size", "targets"),
    [
        pytest.param("1-6", 4, "24", id="unlimited copies"),
        pytest.param("1-4x2,25,50,7x3", 5, "1-3", id="counted copies"),
        pytest.param("-9-2", 1, "5/2", id="one card"),
        pytest.param("7", 64, "1-2", id="one hand"),
    ],
)
def test_a_deck_deals_each_puzzle_once(cards, size, targets):
    game = as_game(cards, size, targets)
    assert sorted(Deck(game).shuffled(1)) == list(product(game.pool.hands(size), game.targets))


@pytest.mark.parametrize(
    ("targets", "rules", "kept"),
    [
        pytest.param("-1000-1000", "classic", range(-99, 100), id="too large either way"),
        pytest.param("-5-5", "countdown", range(1, 6), id="not positive"),
        pytest.param("200-300", "classic", [], id="all too large"),
        pytest.param("-300--200", "classic", [], id="all too small"),
        pytest.param("5/2", "countdown", [], id="not whole"),
    ],
)
def test_hopeless_targets_are_left_out(targets, rules, kept):
    assert list(Deck(as_game("1-9", 2, targets, rules)).game.targets) == list(kept)


@pytest.mark.parametrize(
    ("numbers", "target", "held"),
    [
        pytest.param([1, 1, 25], 10, True, id="held"),
        pytest.param([1, 25], 10, False, id="another size"),
        pytest.param([1, 1, 25], "21/2", False, id="another target"),
        pytest.param([1, 25, 25], 10, False, id="too many copies"),
        pytest.param([1, 1, 11], 10, False, id="another card"),
    ],
)
def test_what_a_deck_holds(numbers, target, held):
    assert (make_puzzle(numbers, target) in Deck(as_game("countdown", 3, "10-20"))) == held


def test_an_astronomical_deck_deals_from_all_its_cards():
    deck = Deck(as_game("1-10000x2", 64, range(10**18)))
    hands = [puzzle.numbers for puzzle in islice(deck.shuffled(1), 20)]
    assert deck.puzzles > 10**180
    assert all(len(hand) == 64 and max(Counter(hand).values()) <= 2 for hand in hands)
    assert all(hand[0] < 2000 and hand[-1] > 8000 for hand in hands)


@pytest.mark.parametrize("cards", ["1-3", "1x1,2x3,3x2,4x1"])
def test_every_order_is_dealt_where_the_order_is_given(cards):
    game = as_game(cards, 4, 1, Rules(order="given"))
    orders = {order for hand in game.pool.hands(4) for order in permutations(hand)}
    assert sorted(puzzle.numbers for puzzle in Deck(game).shuffled(0)) == sorted(orders)
    assert (list(game.hands()), game.count_hands()) == (sorted(orders), len(orders))
