"""Prolog's own list of a triangle's classes."""

from collections.abc import Iterator
from contextlib import nullcontext

from sumgolf.limits import Limits
from sumgolf.triangle import Arrangement, Triangle
from sumgolf_harness.engines.prolog.worker import Worker


def triangle_members(
    triangle: Triangle, limits: Limits, worker: Worker | None = None
) -> Iterator[Arrangement]:
    """The canonical member of each class, as it is found. The limits hold for the whole.

    It runs in a worker of its own, unless the caller passes one to read its figures afterwards.
    """
    left, right, base = triangle.sides
    goal = f"print_triangles(sides({left},{right},{base}),{triangle.first})"
    with nullcontext(worker) if worker else Worker() as prolog:
        for line in prolog.lines(("requests", "triangle"), goal, limits):
            yield tuple(map(int, line.split()))
