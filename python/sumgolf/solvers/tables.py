"""What small hands make, and what they need from the other numbers to reach a target."""

from collections.abc import Iterator
from typing import NamedTuple

from sumgolf.game.expression import Postfix
from sumgolf.game.hands import Hand, halves, picks
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget
from sumgolf.solvers.ratios import Ratio, is_admitted, is_legal, six_results

_BYTES_PER_ENTRY = 480

# For each of `six_results(x, y)`: its operator, and whether y comes first.
_FORWARD = (("+", False), ("-", False), ("-", True), ("*", False), ("/", False), ("/", True))
# For each x of `six_results(need, y)`: the step on x and y that gives `need` back.
_BACKWARD = (("-", False), ("+", False), ("-", True), ("/", False), ("*", False), ("/", True))


class Frame(NamedTuple):
    """An expression with a hole in it."""

    before: Postfix
    after: Postfix

    def around(self, way: Postfix) -> Postfix:
        """The expression with its hole filled."""
        return self.before + way + self.after


class Tables:
    """The tables of one search, each built when it is first asked for."""

    def __init__(self, target: Ratio, rules: Rules, budget: Budget) -> None:
        self.rules = rules
        self.budget = budget
        self._values: dict[Hand, dict[Ratio, Postfix]] = {}
        self._needs: dict[Hand, dict[Ratio, Frame]] = {(): {target: Frame((), ())}}

    def values(self, hand: Hand) -> dict[Ratio, Postfix]:
        """Each value that the whole hand makes, with one way to make it."""
        if hand not in self._values:
            table: dict[Ratio, Postfix] = {(hand[0], 1): hand} if len(hand) == 1 else {}
            for left, right in halves(hand, at_most=len(hand) - 1):
                for a, first in self.values(left).items():
                    for b, second in self.values(right).items():
                        known = len(table)
                        for value, way in self.steps(a, first, b, second):
                            table.setdefault(value, way)
                        self.budget.spend((len(table) - known) * _BYTES_PER_ENTRY)
            self._values[hand] = table
        return self._values[hand]

    def needs(self, hand: Hand) -> dict[Ratio, Frame]:
        """Each value from which the whole hand reaches the target, with one way to do it."""
        if hand not in self._needs:
            table: dict[Ratio, Frame] = {}
            for size in range(1, len(hand) + 1):
                for operand, outer in picks(hand, size):
                    for need, frame in self.needs(outer).items():
                        for b, way in self.values(operand).items():
                            known = len(table)
                            for value, inner in self._steps_back(need, frame, b, way):
                                table.setdefault(value, inner)
                            self.budget.spend((len(table) - known) * _BYTES_PER_ENTRY)
            self._needs[hand] = table
        return self._needs[hand]

    def steps(
        self, a: Ratio, first: Postfix, b: Ratio, second: Postfix
    ) -> Iterator[tuple[Ratio, Postfix]]:
        """The legal steps on two values, in either order, as (result, expression)."""
        for value, (operator, swapped) in zip(six_results(a, b), _FORWARD, strict=True):
            if swapped and is_legal(b, operator, a, self.rules):
                yield value, (*second, *first, operator)
            elif not swapped and is_legal(a, operator, b, self.rules):
                yield value, (*first, *second, operator)

    def _steps_back(
        self, need: Ratio, frame: Frame, b: Ratio, way: Postfix
    ) -> Iterator[tuple[Ratio, Frame]]:
        """Each value that a legal step with `b` turns into `need`, with the frame that does it."""
        for a, (operator, swapped) in zip(six_results(need, b), _BACKWARD, strict=True):
            if not is_admitted(a, self.rules):
                continue
            if swapped and is_legal(b, operator, a, self.rules):
                yield a, Frame(frame.before + way, (operator, *frame.after))
            elif not swapped and is_legal(a, operator, b, self.rules):
                yield a, Frame(frame.before, (*way, operator, *frame.after))
