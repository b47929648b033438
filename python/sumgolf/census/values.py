"""The values of sub-multisets, without their expressions, kept from one hand to the next."""

from collections.abc import Collection, Iterable
from time import monotonic
from typing import Any, TypeAlias

from sumgolf.errors import LimitExceeded
from sumgolf.game.cards import Targets
from sumgolf.game.hands import Hand, halves, usable_hands
from sumgolf.game.puzzle import Value
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers.ratios import ZERO, Ratio, is_admitted, is_legal, six_results

Table: TypeAlias = Collection[Any]
"""Values: plain integers under positive steps, where that is many times faster, and else ratios."""

_BYTES_PER_VALUE = 160


class SharedValues:
    """The tables of one rule set. They are dropped, and made again, when memory runs short."""

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self._rules = rules
        self._plain = rules.steps == "positive"
        self._budget = Budget(limits)
        self._tables: dict[Hand, Table] = {}

    def among(self, targets: Targets, hand: Hand) -> list[Value]:
        """The targets that a hand makes."""
        self._budget.deadline = monotonic() + self._budget.limits.seconds
        try:
            made = self._made_from(hand)
        except LimitExceeded:
            if self._budget.memory >= 0:
                raise
            self._tables.clear()
            self._budget = Budget(self._budget.limits)
            made = self._made_from(hand)
        if not isinstance(targets, range):
            return [target for target in targets if target.as_integer_ratio() in made]
        integers = made if self._plain else (top for top, bottom in made if bottom == 1)
        return [integer for integer in integers if integer in targets]

    def _made_from(self, dealt: Hand) -> set[Any]:
        """Every value of every usable hand. The whole hand's table is of no use to the next."""
        made: set[Any] = set()
        for hand in usable_hands(dealt, self._rules):
            made.update(self._table(hand))
        self._budget.memory += _BYTES_PER_VALUE * len(self._tables.pop(dealt, ()))
        return made

    def _table(self, hand: Hand) -> Table:
        """Every value that uses the whole hand."""
        if hand not in self._tables:
            values: set[Any] = set()
            if len(hand) == 1:
                values.add(hand[0] if self._plain else (hand[0], 1))
            for left, right in halves(hand, at_most=len(hand) - 1):
                rights = self._table(right)
                for a in self._table(left):
                    known = len(values)
                    values.update(
                        _positive_steps(a, rights)
                        if self._plain
                        else _steps(a, rights, self._rules)
                    )
                    self._budget.spend(_BYTES_PER_VALUE * (len(values) - known))
            self._tables[hand] = tuple(values)
        return self._tables[hand]


def _positive_steps(a: int, others: Collection[int]) -> list[int]:
    """The positive integers that one step gives."""
    return [
        *[a + b for b in others],
        *[abs(a - b) for b in others if a != b],
        *[a * b for b in others],
        *[b // a for b in others if not b % a],
        *[a // b for b in others if b < a and not a % b],
    ]


def _steps(a: Ratio, others: Collection[Ratio], rules: Rules) -> Iterable[Ratio]:
    """The values that one legal step gives."""
    results: set[Ratio] = set()
    for b in others:
        six = six_results(a, b)
        if a[0] and b[0]:
            results.update(six)
        else:
            results.update(six[:3])
            other = a if a[0] else b
            if is_legal(ZERO, "*", other, rules) or is_legal(ZERO, "/", other, rules):
                results.add(ZERO)
    return results if rules.steps == "rational" else (r for r in results if is_admitted(r, rules))
