"""`closest`: the nearest value that can be made, without building every value.

An expression with one gap is a map x -> (ax+b)/(cx+d) of the value in the gap. Such a map keeps
or reverses the order of the number line, closed into a circle at infinity. So the best fillings
are the neighbours, in a sorted table, of the x that would hit the target. The search moves the
gap into the larger operand until the numbers in it are few enough to tabulate.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from math import prod
from time import monotonic
from typing import NamedTuple

from sumgolf.errors import LimitExceeded
from sumgolf.game.expression import Expression, Postfix, as_answer
from sumgolf.game.hands import Hand, halves, usable_hands
from sumgolf.game.puzzle import NumberLike, Puzzle, TargetLike, Value, height, make_puzzle
from sumgolf.game.rules import EVERY_RULE, FOUR_OPERATIONS, Rules, as_rules, choose
from sumgolf.limits import DEFAULT_LIMITS, Budget, Limits
from sumgolf.solvers import backward, native
from sumgolf.solvers.choice import solve, solve_puzzle
from sumgolf.solvers.merging import FEW
from sumgolf.solvers.ratios import ZERO, Ratio, is_legal
from sumgolf.solvers.tables import ValueTables

_MOST_TABULATED = 5  # numbers; six make hundreds of thousands of values
_BYTES_PER_RANK = 64
_SOLVER_SHARE = 0.9  # of the time limit


def closest(
    numbers: Iterable[NumberLike],
    target: TargetLike,
    rules: Rules | str = "classic",
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Expression | None:
    """An expression for the nearest value, the lower on a tie, with as few numbers as will do.

    None means that the rules let these numbers make nothing at all. Raises InputError for a bad
    puzzle; and LimitExceeded, with the `best` expression so far, if time or memory runs out first.
    """
    puzzle, chosen, budget = make_puzzle(numbers, target), as_rules(rules), Budget(limits)
    search = choose(
        chosen,
        (FOUR_OPERATIONS, _by_maps),
        (backward.SUPPORTS, _exact_if_possible),
        (EVERY_RULE, _among_all_values),
    )
    try:
        return search(puzzle, chosen, budget)
    except LimitExceeded as limit:
        found = filter(None, (limit.best, _guess(puzzle, chosen)))
        limit.best = min(found, key=lambda way: _miss(way.value, puzzle), default=None)
        raise


def _miss(value: Value, puzzle: Puzzle) -> tuple[Value, Value]:
    """What values are ranked by: the nearer, and then the lower."""
    return max(value - puzzle.target, puzzle.target - value), value


def _is_nearer(miss: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether one quotient is smaller in size than another, or as small and negative."""
    new, old = miss[0] * other[1], other[0] * miss[1]
    return (abs(new), new) < (abs(old), old)


def _guess(puzzle: Puzzle, rules: Rules) -> Expression | None:
    """A quick approach: take in one number after another, each by the step that comes nearest."""
    numbers = list(filter(rules.admits, puzzle.numbers))
    if not numbers or (rules.use == "all" and len(numbers) < len(puzzle.numbers)):
        return None
    if rules.order == "any":
        numbers.sort(key=height, reverse=True)
    value, way = numbers[0], Postfix(numbers[:1])
    for number in numbers[1:]:
        options = [(value, way)] if rules.use == "any" else []
        for operator in rules.operators:
            with suppress(ArithmeticError):
                options.append((rules.step(operator, value, number), (*way, number, operator)))
        if not options:
            return None
        value, way = min(options, key=lambda option: _miss(option[0], puzzle))
    return as_answer(way, rules)


def _exact_if_possible(puzzle: Puzzle, rules: Rules, budget: Budget) -> Expression | None:
    exact = budget.lend(partial(backward.solve, puzzle, rules))
    return exact or _among_all_values(puzzle, rules, budget)


def _among_all_values(puzzle: Puzzle, rules: Rules, budget: Budget) -> Expression | None:
    tables = ValueTables(rules, budget)
    top, bottom = puzzle.target.as_integer_ratio()
    best, least = None, (1, 0)  # the best value less the target: infinite at first
    try:
        for hand in usable_hands(puzzle.numbers, rules):
            budget.spend()
            for p, q in tables.values(hand):
                if _is_nearer(miss := (p * bottom - top * q, q * bottom), least):
                    best, least = as_answer(tables.way(hand, (p, q)), rules), miss
    except LimitExceeded as limit:
        limit.best = best
        raise
    return best


def _by_maps(puzzle: Puzzle, rules: Rules, budget: Budget) -> Expression | None:
    """The solver goes first, being far faster. Among many numbers it leaves some time over."""
    limits, are_many = budget.limits, len(puzzle.numbers) > FEW
    if are_many:
        limits = replace(limits, seconds=_SOLVER_SHARE * limits.seconds)
    try:
        found = _exact_or_next(puzzle, rules, limits)
    except LimitExceeded:
        found = None
    if found is None:
        return nearest(puzzle, rules, budget)
    return _with_fewest(found, puzzle.numbers, rules, budget) if are_many else found


def _exact_or_next(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """A solution; or, where every value is whole, an expression that misses by one."""
    (numbers, target), started = puzzle, monotonic()
    found = solve(numbers, target, rules, limits=limits)
    if found or rules.steps == "rational" or target.denominator > 1:
        return found
    budget = Budget(limits, started)
    below, above = (partial(solve_puzzle, Puzzle(numbers, target + by), rules) for by in (-1, 1))
    return budget.lend(below) or budget.lend(above)


def _with_fewest(found: Expression, numbers: Hand, rules: Rules, budget: Budget) -> Expression:
    """The same value from the fewest numbers, which among many the solver does not promise."""
    size, value, use_all = len(found.numbers), found.value, replace(rules, use="all")
    try:
        for hand in takewhile(lambda hand: len(hand) < size, usable_hands(numbers, rules)):
            if shorter := budget.lend(partial(solve_puzzle, Puzzle(hand, value), use_all)):
                return shorter
    except LimitExceeded as limit:
        limit.best = found
        raise
    return found


def nearest(puzzle: Puzzle, rules: Rules, budget: Budget) -> Expression | None:
    """The search by maps alone."""
    reach = prod(map(height, puzzle.numbers))  # past every value: any farther target is alike
    within = Puzzle(puzzle.numbers, max(-reach, min(puzzle.target, reach)))
    try:
        return native.nearest(within, rules, budget)
    except native.BeyondKernel:
        return _Search(within, rules, budget).nearest()


class _Gap(NamedTuple):
    """What stands around a gap, and the map from what fills it to the value of the whole."""

    before: Postfix = ()
    after: Postfix = ()
    a: int = 1
    b: int = 0
    c: int = 0
    d: int = 1

    def inside(self, operand: Ratio, way: Postfix, rules: Rules) -> Iterator["_Gap"]:
        """The gaps that are left by filling this one with a step on the operand and a new x."""
        before, after, a, b, c, d = self
        p, q = operand
        for operator, x_first, e, f, g, h in (
            ("+", True, q, p, 0, q),
            ("-", True, q, -p, 0, q),
            ("-", False, -q, p, 0, q),
            ("*", True, p, 0, 0, q),
            ("/", True, q, 0, 0, p),
            ("/", False, 0, p, q, 0),
        ):
            if operand == ZERO and not _allows_zero(operator, x_first, rules):
                continue
            step = (*way, operator) if x_first else (operator,)
            around = before if x_first else before + way, step + after
            yield _Gap(*around, a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h)


def _allows_zero(operator: str, x_first: bool, rules: Rules) -> bool:
    """Whether a step on zero is legal for any x at all."""
    left, right = ((1, 1), ZERO) if x_first else (ZERO, (1, 1))
    return is_legal(left, operator, right, rules)


class _Search:
    """One search, and the best that it has found so far."""

    def __init__(self, puzzle: Puzzle, rules: Rules, budget: Budget) -> None:
        self.numbers, self.rules, self.budget = puzzle.numbers, rules, budget
        self.target = puzzle.target.as_integer_ratio()
        self.tables = ValueTables(rules, budget)
        self.tabulated = min(max(len(self.numbers) - 2, 1), _MOST_TABULATED)
        self.ranked: dict[Hand, tuple[list[int], list[Ratio]]] = {}
        # No denominator passes the product of the heights, so different values differ by 1/scale
        # or more, and the integer floor(value * scale) orders them exactly.
        self.scale = prod(map(height, (puzzle.target, *self.numbers))) ** 2
        self.best: Expression | None = None
        self.miss = (1, 0)  # the best value less the target: infinite at first

    def nearest(self) -> Expression | None:
        """Small hands go first and only a better value displaces theirs, so the fewest win."""
        try:
            for hand in usable_hands(self.numbers, self.rules):
                self.budget.spend()
                self._fill(_Gap(), hand)
        except LimitExceeded as limit:
            limit.best = self.best
            raise
        return self.best

    def _fill(self, gap: _Gap, hand: Hand) -> None:
        """Try the best ways to fill a gap with the whole of a hand."""
        if len(hand) <= self.tabulated:
            self._try_neighbours(gap, hand)
            return
        for small, large in halves(hand, at_most=len(hand) - 1):
            for operand in self.tables.values(small):
                self.budget.spend()
                for inner in gap.inside(operand, self.tables.way(small, operand), self.rules):
                    self._fill(inner, large)

    def _try_neighbours(self, gap: _Gap, hand: Hand) -> None:
        """Walk both ways from the ideal x, past illegal fillings, while values beat the best."""
        before, after, a, b, c, d = gap
        top, bottom = self.target
        keys, values = self._ranked(hand)
        divisor = a * bottom - c * top
        ideal = bisect_left(keys, (d * top - b * bottom) * self.scale // divisor) if divisor else 0
        size = len(values)
        for walk in range(ideal - size, ideal), range(ideal - 1, ideal - size - 1, -1):
            for index in walk:
                p, q = values[index]
                p, q = a * p + b * q, c * p + d * q
                if q == 0:
                    continue
                p, q = (p, q) if q > 0 else (-p, -q)
                miss = p * bottom - top * q, q * bottom
                if not _is_nearer(miss, self.miss):
                    break
                if self._admits(p, q):
                    expression = Expression(before + self.tables.way(hand, values[index]) + after)
                    if expression.obeys(self.rules):
                        self.best, self.miss = expression, miss
                        break

    def _admits(self, p: int, q: int) -> bool:
        return self.rules.steps == "rational" or (p % q == 0 and self.rules.admits(p // q))

    def _ranked(self, hand: Hand) -> tuple[list[int], list[Ratio]]:
        """A hand's values in ascending order, with the integer that stands for each."""
        if hand not in self.ranked:
            values = {p * self.scale // q: (p, q) for p, q in self.tables.values(hand)}
            self.budget.spend(len(values) * (_BYTES_PER_RANK + self.scale.bit_length() // 8))
            keys = sorted(values)
            self.ranked[hand] = keys, [values[key] for key in keys]
        return self.ranked[hand]
