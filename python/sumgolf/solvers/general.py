"""Games beyond the kernel's: which of Python's searches suits the rules and the hand."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from sumgolf.errors import LimitExceeded
from sumgolf.game.expression import Expression, as_answer
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC, Rules, choose
from sumgolf.limits import MB, Budget, Limits
from sumgolf.solvers import backward, meeting, merging, native, tables

_MOST_TO_MEET = 10
_SHORT_SEARCH = 8 * MB  # unlike a time, this ends a search at the same place on every machine


def solve(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """By the fastest search that supports the rules."""
    search = choose(
        rules,
        (meeting.SUPPORTS, _with_some_operations),
        (backward.SUPPORTS, backward.solve),
        (tables.SUPPORTS, tables.solve),
    )
    return search(puzzle, rules, limits)


def _with_some_operations(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """Meeting proves sooner, but among many numbers a short search backwards finds sooner."""
    if len(puzzle.numbers) <= _MOST_TO_MEET:
        return meeting.solve(puzzle, rules, limits)
    budget, short = Budget(limits), replace(limits, memory=min(limits.memory, _SHORT_SEARCH))
    with suppress(LimitExceeded):
        return backward.solve(puzzle, rules, short)
    return budget.lend(partial(meeting.solve, puzzle, rules))


def four_operations_first(puzzle: Puzzle, rules: Rules, limits: Limits) -> Expression | None:
    """Among many numbers, merging finds sooner, and what solves a narrower game solves this one."""
    is_wider = rules.order == "any" and rules.operators.startswith(CLASSIC.operators)
    if len(puzzle.numbers) <= _MOST_TO_MEET or not is_wider:
        return solve(puzzle, rules, limits)
    steps = "positive" if rules.steps == "natural" else rules.steps
    narrower = Rules(rules.use, steps, rules.zero_factor, rules.zero_numerator)
    budget = Budget(limits)
    found = merging.try_merged(native.solve, puzzle, narrower, budget)
    if found and found.obeys(rules):
        return as_answer(found.postfix, rules)
    return budget.lend(partial(solve, puzzle, rules))
