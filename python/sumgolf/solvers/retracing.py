"""Expressions for most of a hand's values, found again from the kernel's values of its parts."""

from dataclasses import replace
from math import inf

from sumgolf.game.expression import Postfix
from sumgolf.game.hands import Hand, halves, usable_hands
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers import sweep
from sumgolf.solvers.ratios import Ratio, six_results, step_to
from sumgolf.solvers.tables import joined

_BYTES_PER_WAY = 300


class Retracer:
    """For a hand that the sweep takes. Where most values are read, this beats a search for each."""

    def __init__(self, dealt: Hand, rules: Rules, memory: int) -> None:
        self._hands, self._rules = list(usable_hands(dealt, rules)), replace(rules, use="all")
        self._budget = Budget(Limits(inf, memory))
        self._values: dict[Hand, set[Ratio]] = {}
        self._halves: dict[Hand, list[tuple[Hand, Hand]]] = {}
        self._ways: dict[tuple[Hand, Ratio], Postfix | None] = {}

    def way(self, value: Ratio) -> Postfix | None:
        """A way with the fewest numbers to a value that is made, unless it needs `0*x` or `0/x`.

        Raises LimitExceeded if the values of the parts do not fit in memory.
        """
        *smaller, whole = self._hands
        return self._find(next((h for h in smaller if value in self._values_of(h)), whole), value)

    def _values_of(self, hand: Hand) -> set[Ratio]:
        if hand not in self._values:
            self._budget.spend()
            self._values[hand] = (
                sweep.values(hand, self._rules, self._budget, None)
                if len(hand) > 1
                else {hand[0].as_integer_ratio()}
            )
        return self._values[hand]

    def _find(self, hand: Hand, value: Ratio) -> Postfix | None:
        if len(hand) == 1:
            return hand
        if hand not in self._halves:
            self._halves[hand] = list(halves(hand, at_most=len(hand) - 1))
        for small, large in self._halves[hand]:
            larges = self._values_of(large)
            for a in self._values_of(small):
                for b in six_results(value, a):
                    if b in larges and (step := step_to(value, a, b, self._rules)):
                        first, second = self._part(small, a), self._part(large, b)
                        if first and second:
                            return joined(first, second, *step)
        return None

    def _part(self, hand: Hand, value: Ratio) -> Postfix | None:
        if (hand, value) not in self._ways:
            self._budget.spend(_BYTES_PER_WAY)
            self._ways[hand, value] = self._find(hand, value)
        return self._ways[hand, value]
