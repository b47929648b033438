"""Multisets of numbers, and the ways to take them apart."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from sumgolf.game.rules import Rules

Hand: TypeAlias = tuple[int, ...]
"""A multiset, as a sorted tuple."""


def picks(hand: Hand, size: int) -> Iterator[tuple[Hand, Hand]]:
    """Each different sub-multiset of a size, with what it leaves."""
    if size == 0:
        yield (), hand
        return
    for first in range(len(hand) - size + 1):
        if first and hand[first] == hand[first - 1]:
            continue
        if size == 1:  # the usual case, at half the cost
            yield (hand[first],), hand[:first] + hand[first + 1 :]
        else:
            for picked, left in picks(hand[first + 1 :], size - 1):
                yield (hand[first], *picked), hand[:first] + left


def splits(hand: Hand) -> Iterator[tuple[Hand, Hand]]:
    """Each way to deal a hand into a left and a right part, neither empty."""
    for size in range(1, len(hand)):
        yield from picks(hand, size)


def halves(hand: Hand, at_most: int) -> Iterator[tuple[Hand, Hand]]:
    """Each way to part a hand in two, whatever their order, with `at_most` numbers in either."""
    for size in range(max(1, len(hand) - at_most), len(hand) // 2 + 1):
        for left, right in picks(hand, size):
            if len(left) < len(right) or left <= right:
                yield left, right


def usable_hands(numbers: Iterable[int], rules: Rules) -> Iterator[Hand]:
    """Each hand that an answer may consist of under the rules, smallest first."""
    dealt = tuple(sorted(numbers))
    hand = tuple(filter(rules.admits, dealt))
    if rules.use == "any":
        for size in range(1, len(hand) + 1):
            yield from (picked for picked, _ in picks(hand, size))
    elif hand == dealt:
        yield hand
