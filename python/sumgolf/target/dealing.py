"""Every puzzle of a pool in a seeded random order, without listing or remembering any."""

from collections.abc import Iterator
from functools import cache
from hashlib import shake_128
from math import isqrt
from typing import NamedTuple

from sumgolf.target.hands import Hand
from sumgolf.target.pools import Pool, Targets
from sumgolf.target.puzzle import Puzzle

_ROUNDS = 6


class _Stretch(NamedTuple):
    """Neighbouring cards of a pool: how many hands of each size they hold, and their halves."""

    length: int
    hands: tuple[int, ...]
    halves: tuple["_Stretch", ...] = ()


class Deck:
    """The puzzles that a pool, a size of hand and some targets allow, each with a number."""

    def __init__(self, pool: Pool, size: int, targets: Targets) -> None:
        self.pool = pool
        self.size = size
        self.targets = targets
        self._whole = _stretches(pool.copies, size)
        self.hands = self._whole.hands[size]
        self.puzzles = self.hands * len(targets)

    def shuffled(self, seed: int | str) -> Iterator[Puzzle]:
        """Each puzzle once, in an order that depends on the seed alone."""
        for number in permutation(self.puzzles, seed):
            hand, target = divmod(number, len(self.targets))
            yield Puzzle(self._hand(self._whole, 0, self.size, hand), self.targets[target])

    def _hand(self, stretch: _Stretch, start: int, size: int, number: int) -> Hand:
        """The hand with a given number among those of a stretch that begins at `start`."""
        if not size or not stretch.halves:
            return (self.pool.cards[start],) * size
        low, high = stretch.halves
        held = 0
        while number >= (block := low.hands[held] * high.hands[size - held]):
            number -= block
            held += 1
        first, second = divmod(number, high.hands[size - held])
        lower = self._hand(low, start, held, first)
        return lower + self._hand(high, start + low.length, size - held, second)


def permutation(length: int, seed: int | str) -> Iterator[int]:
    """The numbers below `length`, shuffled by a Feistel network on the square that holds them.

    Its randomness is SHAKE-128, which unlike `random` is the same in every version of Python.
    """
    side = isqrt(length) + 1
    width = side.bit_length() // 8 + 8
    keys = [f"{seed}/{turn}/".encode() for turn in range(_ROUNDS)]
    for place in range(side * side):
        left, right = divmod(place, side)
        for key in keys:
            noise = shake_128(key + right.to_bytes(width)).digest(width)
            left, right = right, (left + int.from_bytes(noise)) % side
        if (number := left * side + right) < length:
            yield number


def _stretches(copies: tuple[int, ...], size: int) -> _Stretch:
    """The whole pool, halved down to single cards. Stretches with the same copies are shared."""

    @cache
    def stretch(copies: tuple[int, ...]) -> _Stretch:
        if len(copies) == 1:
            return _Stretch(1, tuple(int(held <= copies[0]) for held in range(size + 1)))
        low, high = stretch(copies[: len(copies) // 2]), stretch(copies[len(copies) // 2 :])
        hands = tuple(
            sum(low.hands[held] * high.hands[total - held] for held in range(total + 1))
            for total in range(size + 1)
        )
        return _Stretch(len(copies), hands, (low, high))

    return stretch(copies)
