"""`values` and `first_missing`: what a hand makes."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count, islice
from math import inf
from numbers import Rational
from typing import TYPE_CHECKING, TypeAlias

from sumgolf.errors import LimitExceeded
from sumgolf.game.cards import Targets, as_targets
from sumgolf.game.expression import Expression, as_answer
from sumgolf.game.hands import Hand, height_bound, usable_hands
from sumgolf.game.puzzle import NumberLike, Puzzle, TargetLike, Value, as_numbers
from sumgolf.game.rules import (
    ARITHMETIC_ONLY,
    BUILT_IN,
    EVERY_RULE,
    FOUR_OPERATIONS,
    Rules,
    as_rules,
    choose,
)
from sumgolf.limits import DEFAULT_LIMITS, Budget, Limits
from sumgolf.solvers import sweep
from sumgolf.solvers.backward import Backward
from sumgolf.solvers.choice import solve_puzzle
from sumgolf.solvers.ratios import Ratio, as_value
from sumgolf.solvers.retracing import Retracer
from sumgolf.solvers.tables import ValueTables

if TYPE_CHECKING:
    from sumgolf.solvers.arrays import ArrayTables

Finder: TypeAlias = Callable[[Value], Expression | None]
"""A search in one hand, for any target."""

_BYTES_PER_VALUE = 160
_VALUES_AT_ONCE = 1 << 16
_WORTH_NUMPY = 6  # numbers; fewer are done before it is imported
_SEARCHED_FIRST = 100
_MOST_SEARCHED = 2000  # targets; for more, it is quicker to list every integer
_BYTES_PER_EXPRESSION = 400
_FEW_NUMBERS = 4  # whose tables Python makes in milliseconds, with the expressions


class Values(Mapping[Value, Expression]):
    """Values in ascending order. An expression is put together when it is asked for."""

    def __init__(self, made: Collection[Ratio], way: Callable[[Ratio], Expression]) -> None:
        self._made, self._way = made, way

    def __len__(self) -> int:
        return len(self._made)

    def __contains__(self, value: object) -> bool:
        return isinstance(value, Rational) and (value.numerator, value.denominator) in self._made

    def __getitem__(self, value: Value) -> Expression:
        if value not in self:
            raise KeyError(value)
        return self._way((int(value.numerator), int(value.denominator)))

    def __iter__(self) -> Iterator[Value]:
        # Different values differ by 1/scale or more, so these integers order them exactly.
        scale = max((bottom for _, bottom in self._made), default=1) ** 2
        return map(as_value, sorted(self._made, key=lambda ratio: ratio[0] * scale // ratio[1]))

    def __repr__(self) -> str:
        return f"<Values: {len(self)}>"

    def where(self, keep: Callable[[Ratio], bool]) -> "Values":
        """Some of the values."""
        return Values(set(filter(keep, self._made)), self._way)


def values(
    numbers: Iterable[NumberLike],
    rules: Rules | str = "classic",
    *,
    target: TargetLike | Targets | None = None,
    whole: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Mapping[Value, Expression]:
    """Each value that the numbers make, in ascending order, with an expression.

    `target`, such as `range(1, 101)`, keeps the values in it, and `whole` the positive integers.
    Raises LimitExceeded if time or memory runs out first, and InputError for bad numbers.
    """
    dealt, chosen, budget = as_numbers(numbers), as_rules(rules), Budget(limits)
    targets = None if target is None else as_targets(target)
    is_many = targets is None or len(targets) > 1
    if is_many and len(dealt) > _FEW_NUMBERS and _is_swept(dealt, chosen):
        assert targets is None or isinstance(targets, range)
        return _from_kernel(dealt, chosen, budget, targets, whole)
    few = sweep.searches_per_table(dealt) if FOUR_OPERATIONS.covers(chosen) else 0
    if targets is not None and len(targets) <= max(few, _MOST_SEARCHED):
        return _searched(dealt, chosen, budget, targets, whole)
    made = None
    try:
        made = _from_tables(dealt, chosen, budget, whole or targets is not None)
    except LimitExceeded:
        if targets is None or budget.memory >= 0:
            raise
    if made is None:  # the tables did not fit, and are freed by now
        budget.memory = limits.memory
        return _searched(dealt, chosen, budget, targets or (), whole)
    if whole:
        made = made.where(lambda ratio: ratio[1] == 1 and ratio[0] > 0)
    if targets is not None:
        made = made.where(lambda ratio: ratio[1] == 1 and ratio[0] in targets)
    return made


def first_missing(
    numbers: Iterable[NumberLike],
    rules: Rules | str = "classic",
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> int:
    """The least positive integer that the numbers provably cannot make.

    Raises LimitExceeded if time or memory runs out first, and InputError for bad numbers.
    """
    dealt, chosen = as_numbers(numbers), as_rules(rules)
    if _is_swept(dealt, chosen):
        return sweep.first_missing(tuple(sorted(dealt)), chosen, Budget(limits))
    return _first_not_found(dealt, chosen, Budget(limits))


def _is_swept(dealt: Hand, rules: Rules) -> bool:
    return choose(rules, (sweep.SUPPORTS, sweep.takes(dealt)), (EVERY_RULE, False))


def _from_kernel(
    dealt: Hand, rules: Rules, budget: Budget, targets: range | None, whole: bool
) -> Values:
    """The kernel keeps no expressions, so each is retraced or searched for when it is read."""
    hand = tuple(sorted(dealt))
    is_retraced = targets is None and rules.steps != "rational"  # whose searches are as quick
    if whole:
        least, stop = (1, sweep.HIGHEST) if targets is None else (targets.start, targets.stop)
        targets = range(max(least, 1), stop)
    made = sweep.values(hand, rules, budget, targets)
    retracer = Retracer(hand, rules, budget.memory) if is_retraced else None

    def way(value: Ratio) -> Expression:
        nonlocal retracer
        try:
            if retracer and (retraced := retracer.way(value)):
                return Expression(retraced)
        except LimitExceeded:
            retracer = None
        found = solve_puzzle(Puzzle(dealt, as_value(value)), rules, budget.limits)
        assert found is not None
        return found

    return Values(made, way)


def _searched(
    dealt: Hand, rules: Rules, budget: Budget, targets: Targets, whole: bool
) -> dict[Value, Expression]:
    find, made = _finder(dealt, rules, budget), dict[Value, Expression]()
    for target in targets:
        budget.spend()
        if (not whole or (target > 0 and target.denominator == 1)) and (found := find(target)):
            made[target] = found
            budget.spend(_BYTES_PER_EXPRESSION)
    return made


def _from_tables(dealt: Hand, rules: Rules, budget: Budget, integers_will_do: bool) -> Values:
    """Every value, or at least every integer, each from the smallest hand that makes it."""
    tables, hands = _tables_for(dealt, rules, budget), dict[Ratio, Hand]()
    for hand in usable_hands(dealt, rules):
        budget.spend()
        if integers_will_do and len(hand) == len(dealt) and BUILT_IN.covers(rules):
            tables.keep_integers(hand)
        made = iter(tables.values(hand))
        while some := list(islice(made, _VALUES_AT_ONCE)):
            known = len(hands)
            for value in some:
                hands.setdefault(value, hand)
            budget.spend(_BYTES_PER_VALUE * (len(hands) - known))
    tables.budget = Budget(Limits(inf, 1 << 62))  # the search is over, whenever a way is asked for
    return Values(hands, lambda value: as_answer(tables.way(hands[value], value), rules))


def _suits_arrays(dealt: Hand, rules: Rules) -> bool:
    is_long = len(dealt) >= _WORTH_NUMPY
    return is_long and ARITHMETIC_ONLY.covers(rules) and height_bound(dealt, rules) < 1 << 31


def _tables_for(dealt: Hand, rules: Rules, budget: Budget) -> "ValueTables | ArrayTables":
    if not _suits_arrays(dealt, rules):
        return ValueTables(rules, budget)
    from sumgolf.solvers.arrays import ArrayTables

    return ArrayTables(rules, budget)


def _first_not_found(dealt: Hand, rules: Rules, budget: Budget) -> int:
    """Search for each target in turn. If many are made, a list of all integers is quicker."""
    find, target = _finder(dealt, rules, budget), 1
    while find(target):
        target += 1
        if target == _SEARCHED_FIRST and _suits_arrays(dealt, rules):
            with suppress(LimitExceeded):  # searching needs less memory
                made = budget.lend(lambda left: _from_tables(dealt, rules, Budget(left), True))
                return next(value for value in count(target) if value not in made)
    return target


def _finder(dealt: Hand, rules: Rules, budget: Budget) -> Finder:
    def afresh() -> Finder:
        return lambda target: budget.lend(partial(solve_puzzle, Puzzle(dealt, target), rules))

    def backwards() -> Finder:
        return partial(Backward(rules, budget).expression, dealt)

    def by_listing() -> Finder:
        return _from_tables(dealt, rules, budget, False).get

    return choose(
        rules, (FOUR_OPERATIONS, afresh), (BUILT_IN, backwards), (EVERY_RULE, by_listing)
    )()
