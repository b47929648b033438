"""The executable specification: every value of every sub-multiset, in exact arithmetic."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from sumgolf.game.expression import Expression, Postfix
from sumgolf.game.hands import Hand, splits, usable_hands
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import OPERATORS, Rules, calculate
from sumgolf.limits import Budget, Limits

_BYTES_PER_VALUE = 320


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target, or None if there is none."""
    budget = Budget(limits)

    @cache
    def values(hand: Hand) -> dict[Value, Postfix]:
        """Every value that uses the whole hand, with one way to make it."""
        table: dict[Value, Postfix] = {}
        for value, way in ways(hand):
            budget.spend(0 if value in table else _BYTES_PER_VALUE)
            table.setdefault(value, way)
        return table

    def ways(hand: Hand) -> Iterator[tuple[Value, Postfix]]:
        """A number by itself, or a legal step between the values of two parts."""
        if len(hand) == 1:
            yield hand[0], hand
        for left, right in splits(hand):
            for (a, x), (b, y) in product(values(left).items(), values(right).items()):
                for operator in OPERATORS:
                    if rules.objection(a, operator, b) is None:
                        yield calculate(a, operator, b), (*x, *y, operator)

    for hand in usable_hands(puzzle.numbers, rules):
        budget.spend()
        if puzzle.target in values(hand):
            return Expression(values(hand)[puzzle.target])
    return None
