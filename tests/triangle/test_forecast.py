import pytest

from sumgolf.triangle import Effort, Triangle, count_classes
from sumgolf.triangle.methods import expected_candidates, fastest_method


@pytest.mark.parametrize(
    ("method", "sides"),
    [
        ("naive", (3, 3, 4)),
        ("pruned", (3, 4, 5)),
        ("pruned", (4, 4, 3)),
        ("symmetric", (4, 4, 5)),
        ("algebraic", (6, 6, 6)),
        ("algebraic", (4, 5, 6)),
    ],
)
def test_a_forecast_is_within_a_factor_of_three(method, sides):
    triangle, effort = Triangle(sides), Effort()
    count_classes(triangle, method, effort)
    assert 1 / 3 < expected_candidates(triangle.shape, method) / effort.candidates < 3


@pytest.mark.parametrize(
    ("sides", "listing", "method"),
    [
        pytest.param((4, 4, 5), False, "algebraic", id="small"),
        pytest.param((7, 7, 7), False, "counting", id="large"),
        pytest.param((2, 2, 200), False, "counting", id="many corners"),
        pytest.param((7, 7, 7), True, "algebraic", id="large, listed"),
    ],
)
def test_fastest_method(sides, listing, method):
    assert fastest_method(Triangle(sides).shape, listing=listing) == method
