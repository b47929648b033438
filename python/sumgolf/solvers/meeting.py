"""The fast search in Python: meet in the middle of the expression.

Walk down from the top of a solution, always into a part that holds more than half of the
numbers. The walk ends at one step, the *centre*, whose two operands hold at most half of the
numbers each, and around which fewer than half remain. So it is enough to tabulate, for small
hands only, the values that a hand makes and the values that it needs from the rest, and to look
for a step that joins three such tables.
"""

from collections.abc import Collection, Iterator
from itertools import chain
from math import prod

from sumgolf.game.expression import Expression, Postfix
from sumgolf.game.hands import Hand, halves, picks, usable_hands
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers.ratios import ZERO, Ratio, is_legal, six_results
from sumgolf.solvers.tables import Tables


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """An expression that makes the target with as few numbers as the rules allow, or None."""
    if is_beyond_reach(puzzle) or not rules.admits(puzzle.target):
        return None
    tables = Tables(puzzle.target.as_integer_ratio(), rules, Budget(limits))
    for hand in usable_hands(puzzle.numbers, rules):
        if hand == (puzzle.target,):
            return Expression(hand)
        for way in chain(_through_centre(hand, tables), _through_zero(hand, tables)):
            return Expression(way)
    return None


def is_beyond_reach(puzzle: Puzzle) -> bool:
    """Whether the target is too large to search for: with H(p/q) = |p|+q, H(a op b) ≤ H(a)H(b)."""
    height = abs(puzzle.target.numerator) + puzzle.target.denominator
    return height > prod(abs(number) + 1 for number in puzzle.numbers)


def _surroundings(hand: Hand) -> Iterator[tuple[Hand, Hand]]:
    """Each choice of fewer than half of the numbers, with the rest."""
    for size in reversed(range((len(hand) + 1) // 2)):
        yield from picks(hand, size)


def _through_centre(hand: Hand, tables: Tables) -> Iterator[Postfix]:
    """Solutions in which a step on two small parts makes what the third part needs."""
    for around, inner in _surroundings(hand):
        for left, right in halves(inner, at_most=len(hand) // 2):
            needs, lefts, rights = tables.needs(around), tables.values(left), tables.values(right)
            for need, a, b in _related((needs, lefts, rights), tables.budget):
                for result, way in tables.steps(a, lefts[a], b, rights[b]):
                    if result == need:
                        yield needs[need].around(way)


def _related(sets: tuple[Collection[Ratio], ...], budget: Budget) -> Iterator[list[Ratio]]:
    """One value from each of three sets, such that one step links them.

    Undoing a step is a step too, so the largest set can always be the one that is looked up.
    """
    order = sorted(range(3), key=lambda index: len(sets[index]))
    smallest, middle, largest = (sets[index] for index in order)
    for a in smallest:
        budget.spend()
        for b in middle:
            for c in six_results(a, b):
                if c in largest:
                    yield [(a, b, c)[order.index(index)] for index in range(3)]


def _through_zero(hand: Hand, tables: Tables) -> Iterator[Postfix]:
    """Solutions with `0*x` or `0/x` at or above the centre: the steps that cannot be undone."""
    for around, inner in _surroundings(hand):
        frame = tables.needs(around).get(ZERO)
        if frame is None:
            continue
        for size in range(1, min(len(hand) // 2 + 1, len(inner))):
            for part, rest in picks(inner, size):
                tables.budget.spend()
                if zero := tables.values(part).get(ZERO):
                    value, way = nonzero_if_possible(rest)
                    for operator in "*/":
                        if is_legal(ZERO, operator, (value, 1), tables.rules):
                            yield frame.around((*zero, *way, operator))


def nonzero_if_possible(hand: Hand) -> tuple[int, Postfix]:
    """A sum of the whole hand, with signs chosen so that only a hand of zeros gives zero."""
    total, way = hand[0], Postfix(hand[:1])
    for number in hand[1:]:
        if number and total == -number:
            total, way = total - number, (*way, number, "-")
        else:
            total, way = total + number, (*way, number, "+")
    return total, way
