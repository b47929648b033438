"""The methods by name, and the questions that they answer.

A forecast of their work chooses among them. No answer depends on its figures.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import comb, factorial, perm

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import Limits
from sumgolf.triangle import ladder
from sumgolf.triangle.effort import Effort
from sumgolf.triangle.plan import plan
from sumgolf.triangle.puzzle import Arrangement, Shape, Triangle

LISTING_METHODS = {
    "naive": ladder.naive,
    "pruned": ladder.pruned,
    "symmetric": ladder.symmetric,
    "algebraic": ladder.algebraic,
}
METHODS = (*LISTING_METHODS, "counting")

_LONGEST_FALLBACK = 600  # seconds
_CANDIDATES_A_SECOND = 1_000_000
_WORTH_LOADING_NUMPY = 100_000  # candidates


def default_method(triangle: Triangle, limits: Limits, *, listing: bool) -> str:
    """The fastest method, or a slower one where only that fits in the memory limit."""
    method = fastest_method(triangle.shape, listing=listing)
    if method == "counting" and expected_seconds(triangle.shape, "algebraic") < _LONGEST_FALLBACK:
        try:
            plan(triangle, Effort(limits))
        except LimitExceeded:
            return "algebraic"
    return method


def members(
    triangle: Triangle, method: str = "algebraic", effort: Effort | None = None
) -> Iterator[Arrangement]:
    """The canonical member of each class of solutions, as it is found."""
    if method not in LISTING_METHODS:
        raise InputError(f"{method!r} is not a method that lists: {', '.join(LISTING_METHODS)}")
    return LISTING_METHODS[method](triangle.shape, tuple(triangle.numbers), effort or Effort())


def count_classes(
    triangle: Triangle, method: str | None = None, effort: Effort | None = None
) -> int:
    """How many classes of solutions there are, by default by the fastest method."""
    method = method or default_method(triangle, (effort or Effort()).limits, listing=False)
    if method not in METHODS:
        raise InputError(f"{method!r} is not a method: {', '.join(METHODS)}")
    if method in LISTING_METHODS:
        return sum(1 for _ in members(triangle, method, effort))
    from sumgolf.triangle.counting import counting  # only this method needs numpy

    return counting(triangle, effort or Effort())


def count_arrangements(numbers: Iterable[int], sides: Sequence[int] = (4, 4, 5)) -> int:
    """How many arrangements of any distinct integers give the sides equal sums."""
    shape, ascending = Shape.of(sides), tuple(sorted(numbers))
    if len(ascending) != shape.slots:
        raise InputError(f"the triangle has {shape.slots} slots, for {len(ascending)} numbers")
    if len(set(ascending)) != shape.slots:
        raise InputError("the numbers of a triangle must all be different")
    return shape.class_size * sum(1 for _ in ladder.algebraic(shape, ascending, Effort()))


def expected_seconds(shape: Shape, method: str, slowdown: int = 1) -> int:
    """The order of magnitude of a listing method's time, or that of one so many times slower."""
    return slowdown * expected_candidates(shape, method) // _CANDIDATES_A_SECOND


def expected_candidates(shape: Shape, method: str) -> int:
    """About how many candidates a listing method examines."""
    slots = shape.slots
    canonical = factorial(slots) // shape.class_size
    return {
        "naive": factorial(slots),
        "pruned": perm(slots, shape.left + shape.right - 1) + factorial(slots) // slots**2,
        "symmetric": canonical,
        # Of `slots**3` canonical placements about 3 balance, and each takes about 9 candidates.
        "algebraic": comb(slots, 3) + 27 * canonical // slots**3,
    }[method]


def fastest_method(shape: Shape, *, listing: bool) -> str:
    """The quickest way to list the classes, or only to count them."""
    small = expected_candidates(shape, "algebraic") < _WORTH_LOADING_NUMPY
    return "algebraic" if listing or small else "counting"
