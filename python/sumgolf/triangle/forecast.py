"""Roughly how much work a method has ahead of it. No answer depends on these figures."""

from math import comb, factorial, perm

from sumgolf.triangle.shape import Shape

_CANDIDATES_A_SECOND = 1_000_000
_WORTH_LOADING_NUMPY = 100_000  # candidates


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
