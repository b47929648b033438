"""`solutions`: one expression for each class of solutions, simplest first."""

from collections.abc import Hashable, Iterable
from typing import Literal, TypeAlias, get_args

from sumgolf.distinct import general
from sumgolf.distinct.forms import unsigned
from sumgolf.distinct.idle import is_padded, likenesses
from sumgolf.distinct.ways import Way, WayFinder, Ways
from sumgolf.errors import InputError
from sumgolf.game.expression import Expression, as_answer
from sumgolf.game.hands import usable_hands
from sumgolf.game.puzzle import NumberLike, Puzzle, TargetLike, make_puzzle
from sumgolf.game.rules import FOUR_OPERATIONS, Rules, as_rules, choose
from sumgolf.limits import DEFAULT_LIMITS, Budget, Limits
from sumgolf.solvers import native
from sumgolf.solvers.choice import solve_puzzle
from sumgolf.solvers.tables import ValueTables

Distinct: TypeAlias = Literal["human", "algebraic"]
DISTINCT: tuple[Distinct, ...] = get_args(Distinct)

Kind: TypeAlias = Distinct | Literal["rated"]
"""A difficulty counts the `rated` classes, on which the puzzles of a seed depend. They are the
`human` ones, except for the targets 1 and -1, where they keep `1*(3-2)` apart from `1*3-2`."""

_BYTES_PER_KEY = 700


def solutions(
    numbers: Iterable[NumberLike],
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
    return classes(make_puzzle(numbers, target), as_rules(rules), distinct, limits)


def classes(puzzle: Puzzle, rules: Rules, kind: Kind, limits: Limits) -> list[Expression]:
    """`solutions`, for a puzzle that has been checked."""
    listing = choose(rules, (FOUR_OPERATIONS, _by_forms), (general.SUPPORTS, in_python))
    return listing(puzzle, rules, kind, Budget(limits))


def _by_forms(puzzle: Puzzle, rules: Rules, kind: Kind, budget: Budget) -> list[Expression]:
    if len(puzzle.numbers) > 4 and solve_puzzle(puzzle, rules, budget.limits) is None:
        return []  # for a large hand, the solver proves this far sooner
    try:
        return native.solutions(puzzle, rules, kind, budget)
    except native.BeyondKernel:
        return in_python(puzzle, rules, kind, budget)


def in_python(puzzle: Puzzle, rules: Rules, kind: Kind, budget: Budget) -> list[Expression]:
    """The listing that the kernel's must equal, expression for expression."""
    finder = choose(rules, (FOUR_OPERATIONS, _find), (general.SUPPORTS, general.find))
    found = finder(puzzle, rules, budget, zero_absorbs=kind != "algebraic")
    if kind != "algebraic" and rules.use == "any":
        found = _unpadded(found, budget)
    ways = found.values() if kind == "algebraic" else _simplest_of_each_class(found, kind, budget)
    return [as_answer(way.postfix, rules) for way in sorted(ways)]


def _find(puzzle: Puzzle, rules: Rules, budget: Budget, *, zero_absorbs: bool) -> Ways:
    """Each form that solves the puzzle, with its simplest way."""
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


def _simplest_of_each_class(found: Ways, kind: Kind, budget: Budget) -> Iterable[Way]:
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
        for key in likenesses(form, budget, either_side=kind != "rated"):
            budget.spend(0 if key in holders else _BYTES_PER_KEY)
            first, second = sorted((simplest(holders.setdefault(key, way)), simplest(way)))
            if first != second:
                simpler[second] = first
    return {simplest(way) for way in found.values()}
