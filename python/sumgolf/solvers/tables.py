"""The values that hands make, under any rules. Every Python search but the reference uses them."""

from contextlib import suppress
from itertools import chain
from typing import TypeAlias

from sumgolf.game.expression import Expression, Postfix, as_answer
from sumgolf.game.hands import Hand, halves, usable_hands
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import EVERY_RULE, Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers.ratios import Ratio, as_value, results, six_results, step_to

SUPPORTS = EVERY_RULE

Origin: TypeAlias = tuple[Ratio, Hand, Hand] | tuple[Ratio, str] | None
"""One operand of a value's last step, with the two parts or the unary operator. None is a card."""

_BYTES_PER_VALUE = 200
_BYTES_PER_WAY = 300
_ROW = 4096  # operands between two looks at the limits


class ValueTables:
    """The tables of one rule set, each built when it is first asked for."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules = rules
        self.budget = budget
        self._tables: dict[Hand, dict[Ratio, Origin]] = {}
        self._ways: dict[tuple[Hand, Ratio], Postfix] = {}

    def values(self, hand: Hand) -> dict[Ratio, Origin]:
        """Each value that uses the whole hand."""
        if hand not in self._tables:
            table = self._joined(hand)
            self._tables[hand] = self._with_unary(table) if self.rules.unary else table
        return self._tables[hand]

    def way(self, hand: Hand, value: Ratio) -> Postfix:
        """One expression for a value of a hand. Few are ever wanted, so none is kept in a table."""
        origin = self.values(hand)[value]
        if origin is None:
            return hand
        if len(origin) == 2:
            return (*self.way(hand, origin[0]), origin[1])
        if (hand, value) not in self._ways:
            self.budget.spend(_BYTES_PER_WAY)
            a, left, right = origin
            rights = self.values(right)
            undone = six_results(value, a) if len(rights) > 1 else ()  # usually among these
            for b in chain(undone, rights):
                if b in rights and (step := step_to(value, a, b, self.rules)):
                    self._ways[hand, value] = joined(self.way(left, a), self.way(right, b), *step)
                    break
        return self._ways[hand, value]

    def forget(self, hand: Hand) -> None:
        """Free the table of a hand that is of no further use."""
        self.budget.memory += _BYTES_PER_VALUE * len(self._tables.pop(hand, ()))

    def _joined(self, hand: Hand) -> dict[Ratio, Origin]:
        table: dict[Ratio, Origin] = {(hand[0], 1): None} if len(hand) == 1 else {}
        for left, right in halves(hand, at_most=len(hand) - 1):
            rights = list(self.values(right))
            for a in self.values(left):
                origin = a, left, right
                for start in range(0, len(rights), _ROW):
                    known = len(table)
                    for value in results(a, rights[start : start + _ROW], self.rules):
                        if value not in table:
                            table[value] = origin
                    self.budget.spend(_BYTES_PER_VALUE * (len(table) - known))
        return table

    def _with_unary(self, table: dict[Ratio, Origin]) -> dict[Ratio, Origin]:
        """Each round works on the results of the last, so every value gets its shortest run."""
        done = 0
        for _ in range(self.rules.unary_run):
            fresh, done = list(table)[done:], len(table)
            for a in fresh:
                known = len(table)
                for operator in self.rules.unary:
                    with suppress(ArithmeticError):
                        value = self.rules.step(operator, as_value(a)).as_integer_ratio()
                        table.setdefault(value, (a, operator))
                self.budget.spend(_BYTES_PER_VALUE * (len(table) - known))
        return table


def joined(first: Postfix, second: Postfix, operator: str, swapped: bool) -> Postfix:
    """One step on two expressions."""
    return (*second, *first, operator) if swapped else (*first, *second, operator)


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target with as few numbers as the rules allow, or None."""
    tables, target = ValueTables(rules, Budget(limits)), puzzle.target.as_integer_ratio()
    for hand in usable_hands(puzzle.numbers, rules):
        tables.budget.spend()
        if target in tables.values(hand):
            return as_answer(tables.way(hand, target), rules)
    return None
