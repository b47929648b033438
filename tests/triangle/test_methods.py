import subprocess
import sys
from collections import Counter
from itertools import islice, pairwise, product

import pytest

from sumgolf import InputError, LimitExceeded, Limits
from sumgolf.triangle import (
    LISTING_METHODS,
    METHODS,
    Effort,
    Triangle,
    count_arrangements,
    count_classes,
    members,
)

SMALL = {
    "only corners": Triangle((2, 2, 2)),
    "one short side, no solution": Triangle((2, 3, 3)),
    "one short side": Triangle((2, 3, 3), -2),
    "two short sides": Triangle((2, 2, 5), -2),
    "equilateral": Triangle((3, 3, 3), 1),
    "equal left and right": Triangle((3, 3, 4)),
    "equal left and base": Triangle((3, 4, 3)),
    "equal right and base": Triangle((4, 3, 3), -1),
    "short base": Triangle((4, 4, 3), -3),
    "scalene": Triangle((4, 2, 5), -4),
    "3,4,5": Triangle((3, 4, 5)),
    "huge first, equal sides": Triangle((3, 3, 3), 10**30),
    "huge first, unequal sides": Triangle((3, 3, 4), -(10**30)),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("triangle", SMALL.values(), ids=SMALL)
def test_methods_agree_with_brute_force(brute_force, triangle, method):
    solutions, canonical = brute_force(triangle.sides, triangle.numbers)
    if method in LISTING_METHODS:
        assert sorted(members(triangle, method)) == sorted(canonical)
    else:
        assert count_classes(triangle, method) == len(canonical)
    assert len(canonical) * triangle.shape.class_size == solutions


@pytest.fixture(scope="module")
def ladder():
    efforts = {method: Effort() for method in METHODS}
    found = {each: sorted(members(Triangle(), each, efforts[each])) for each in LISTING_METHODS}
    assert count_classes(Triangle(), "counting", efforts["counting"]) == 139
    return found, {method: effort.candidates for method, effort in efforts.items()}


def test_each_method_gives_the_same_classes_from_fewer_candidates(ladder):
    found, candidates = ladder
    for slower, faster in pairwise(LISTING_METHODS):
        assert found[faster] == found[slower], faster
    for slower, faster in pairwise(METHODS):
        assert 0 < candidates[faster] < candidates[slower], faster
    assert candidates["naive"] == 3_628_800 > 1000 * candidates["algebraic"]


def test_the_usual_triangle_has_its_known_classes():
    found = list(members(Triangle()))
    for a, b, c, d, e, f, g, h, i, j in found:
        assert a + b + c + d == d + e + f + g + h == h + i + j + a
        assert [d < h, b < c, e < f < g, j < i] == [True] * 4
    by_sum = Counter(sum(slots[:4]) for slots in set(found))
    assert [by_sum[total] for total in range(16, 24)] == [5, 14, 9, 31, 38, 24, 9, 9]
    assert len(found) * Triangle().shape.class_size == 6672


@pytest.mark.parametrize("first", [-5, 1])
def test_counting_agrees_with_listing_on_every_small_shape(first):
    for sides in product(range(2, 6), repeat=3):
        triangle = Triangle(sides, first)
        assert count_classes(triangle, "counting") == count_classes(triangle, "algebraic"), sides


def test_members_of_a_huge_triangle_come_as_they_are_found():
    triangle = Triangle((30, 30, 30))
    assert [triangle.flaw(slots) for slots in islice(members(triangle), 3)] == [None] * 3


def test_a_side_that_cannot_be_filled_ends_the_search():
    effort = Effort(Limits(seconds=60))
    assert list(members(Triangle((12, 3, 12), 50), effort=effort)) == []


@pytest.mark.parametrize(
    ("numbers", "sides"),
    [
        pytest.param((9, 1, 4, 7, 0, 3, 5), (3, 3, 4), id="gaps, in any order"),
        pytest.param((-7, -3, -2, 0, 1, 2, 5, 6), (4, 4, 3), id="negative"),
        pytest.param((1, 2, 4, 8, 16, 32), (3, 3, 3), id="no solution"),
    ],
)
def test_count_arrangements_of_any_numbers(brute_force, numbers, sides):
    assert count_arrangements(numbers, sides) == brute_force(sides, numbers)[0]


def test_count_arrangements_defaults_to_the_usual_triangle():
    assert count_arrangements(range(0, 20, 2)) == 6672


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        pytest.param(lambda: Triangle((4, 1, 5)), "right side needs at least 2", id="short side"),
        pytest.param(lambda: Triangle((4, 4, 201)), "base has more slots", id="long side"),
        pytest.param(lambda: Triangle((4, 4)), "3 sides", id="two sides"),
        pytest.param(lambda: Triangle((4.5, 4, 4)), "whole number", id="fractional side"),
        pytest.param(lambda: Triangle(first=0.5), "integer", id="fractional first"),
        pytest.param(lambda: Triangle(first=10**100), "digits", id="huge first"),
        pytest.param(lambda: members(Triangle(), "counting"), "that lists", id="cannot list"),
        pytest.param(lambda: count_classes(Triangle(), "best"), "not a method", id="no method"),
        pytest.param(lambda: count_arrangements(range(9)), "10 slots", id="too few numbers"),
        pytest.param(lambda: count_arrangements([1] * 10), "different", id="repeats"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("method", METHODS)
def test_the_time_limit_raises(method):
    with pytest.raises(LimitExceeded, match="time limit"):
        count_classes(Triangle((9, 9, 9)), method, Effort(Limits(seconds=1e-9)))


@pytest.mark.parametrize(
    ("method", "sides"),
    [
        ("naive", (4, 4, 3)),
        ("pruned", (4, 4, 4)),
        ("symmetric", (4, 4, 5)),
        ("algebraic", (6, 6, 5)),
        ("counting", (6, 6, 6)),
        ("counting", (5, 6, 7)),
    ],
)
def test_progress_rises_to_near_the_end(method, sides):
    parts = []
    effort = Effort(progress=lambda done, total: parts.append(done / total))
    count_classes(Triangle(sides), method, effort)
    assert parts == sorted(parts)
    assert parts[0] < 0.1 < 0.9 < parts[-1] <= 1


def test_only_counting_loads_numpy():
    script = (
        "import sys; from sumgolf.triangle import *;"
        "count_classes(Triangle()); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
