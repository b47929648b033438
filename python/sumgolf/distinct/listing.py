"""`solutions`: one expression for each class of solutions, simplest first."""

from collections.abc import Hashable, Iterable
from typing import Literal, SupportsIndex, TypeAlias, get_args

from sumgolf.distinct.forms import unsigned
from sumgolf.distinct.idle import is_padded, likenesses
from sumgolf.distinct.ways import Way, WayFinder, Ways
from sumgolf.errors import InputError
from sumgolf.game.expression import Expression
from sumgolf.game.hands import usable_hands
from sumgolf.game.puzzle import Puzzle, TargetLike, make_puzzle
from sumgolf.game.rules import FOUR_OPERATIONS, Rules, as_rules
from sumgolf.limits import DEFAULT_LIMITS, Budget, Limits
from sumgolf.solvers.choice import solve
from sumgolf.solvers.tables import ValueTables

Distinct: TypeAlias = Literal["human", "algebraic"]
DISTINCT: tuple[Distinct, ...] = get_args(Distinct)

_BYTES_PER_KEY = 700


def solutions(
    numbers: Iterable[SupportsIndex],
    target: TargetLike,
    rules: Rules | str = "classic",
    *,
    distinct: Distinct = "human",
    limits: Limits = DEFAULT_LIMITS,
) -> list[Expression]:
    """The solutions that a person would call different, simplest first; none if it is impossible.

    With `distinct="algebraic"`, only solutions that are equal as algebra count as one.
    Raises LimitExceeded if time or memory runs out first, and InputError for a bad puzzle.
    """
    if distinct not in DISTINCT:
        raise InputError(f"distinct is one of {', '.join(DISTINCT)}, not {distinct!r}")
    puzzle, chosen, budget = make_puzzle(numbers, target), as_rules(rules), Budget(limits)
    FOUR_OPERATIONS.require(chosen)
    found = _find(puzzle, chosen, budget, zero_absorbs=distinct == "human")
    if distinct == "human" and chosen.use == "any":
        found = _unpadded(found, budget)
    ways = _simplest_of_each_kind(found, budget) if distinct == "human" else found.values()
    return [Expression(way.postfix) for way in sorted(ways)]


def _find(puzzle: Puzzle, rules: Rules, budget: Budget, *, zero_absorbs: bool) -> Ways:
    """Each form that solves the puzzle, with its simplest way."""
    if len(puzzle.numbers) > 4 and solve(*puzzle, rules, limits=budget.limits) is None:
        return {}  # for a large hand, the solver proves this far sooner
    target = puzzle.target.as_integer_ratio()
    tables = ValueTables(rules, budget)
    finder = WayFinder(tables, len(puzzle.numbers) // 2, zero_absorbs=zero_absorbs)
    found: Ways = {}
    for hand in usable_hands(puzzle.numbers, rules):
        budget.spend()
        for form, way in finder.ways(hand, target).items():
            found[form] = min(way, found.get(form, way))
    return found


def _unpadded(found: Ways, budget: Budget) -> Ways:
    """The solutions that do more than add an idle step to a shorter one."""
    forms = set(map(unsigned, found))
    return {form: way for form, way in found.items() if not is_padded(form, forms, budget)}


def _simplest_of_each_kind(found: Ways, budget: Budget) -> Iterable[Way]:
    """Merge the solutions that a chain of likenesses joins, and keep the simplest of each class."""
    if len(found) < 2:
        return found.values()
    simpler: dict[Way, Way] = {}
    holders: dict[Hashable, Way] = {}

    def simplest(way: Way) -> Way:
        while way in simpler:
            way = simpler[way]
        return way

    for form, way in sorted(found.items(), key=lambda item: item[1]):
        for key in likenesses(form, budget):
            budget.spend(0 if key in holders else _BYTES_PER_KEY)
            first, second = sorted((simplest(holders.setdefault(key, way)), simplest(way)))
            if first != second:
                simpler[second] = first
    return {simplest(way) for way in found.values()}
