"""Prolog's own lists of the clock's displays and of a triangle's classes.

Each runs in a worker of its own, unless the caller passes one to read its figures afterwards.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from sumgolf.clock import Display
from sumgolf.limits import Limits
from sumgolf.target.expression import Expression
from sumgolf.target.rules import Rules
from sumgolf.triangle import Arrangement, Triangle
from sumgolf_harness.engines.prolog.terms import read_answer, rules_term
from sumgolf_harness.engines.prolog.worker import Worker


def clock_answers(
    rules: Rules, limits: Limits, worker: Worker | None = None
) -> list[tuple[Display, Expression | None]]:
    """Each display that clock.pl describes, with its answer. The limits hold for each."""
    goal = f"print_clock({rules_term(rules)})"
    with _given_or_own(worker) as prolog:
        rows = map(str.split, prolog.lines(("requests", "clock"), goal, limits, each=True))
        return [
            (Display(int(hour), int(minute)), read_answer(words)) for hour, minute, *words in rows
        ]


def triangle_members(
    triangle: Triangle, limits: Limits, worker: Worker | None = None
) -> Iterator[Arrangement]:
    """The canonical member of each class, as it is found. The limits hold for the whole."""
    left, right, base = triangle.sides
    goal = f"print_triangles(sides({left},{right},{base}),{triangle.first})"
    with _given_or_own(worker) as prolog:
        for line in prolog.lines(("requests", "triangle"), goal, limits):
            yield tuple(map(int, line.split()))


def _given_or_own(worker: Worker | None) -> AbstractContextManager[Worker]:
    return nullcontext(worker) if worker else Worker()
