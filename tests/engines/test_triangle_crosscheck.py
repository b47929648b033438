import pytest

from sumgolf import Limits
from sumgolf.triangle import Triangle
from sumgolf_harness.engines.triangle import crosscheck_triangle, python_members

SMALL = Triangle((3, 3, 3), 1)
GOOD = [(1, 6, 2, 4, 3, 5), (1, 6, 3, 2, 5, 4), (2, 5, 4, 1, 6, 3), (4, 3, 5, 1, 6, 2)]

PLANTED = {
    "missing": (GOOD[1:], ["1 6 2 4 3 5: a solution that it misses"]),
    "repeated": ([*GOOD, GOOD[0]], ["1 6 2 4 3 5: listed 2 times"]),
    "unbalanced": (
        [*GOOD, (1, 2, 3, 4, 5, 6)],
        ["1 2 3 4 5 6: invalid, since its sides add up to 6, 12 and 12"],
    ),
    "wrong numbers": (
        [*GOOD, (1, 1)],
        ["1 1: invalid, since it does not hold each of 1 to 6 once"],
    ),
    "right count, but a mirror image": (
        [(1, 5, 3, 4, 2, 6), *GOOD[1:]],
        [
            "1 5 3 4 2 6: invalid, since it is not the canonical member of its class",
            "1 6 2 4 3 5: a solution that it misses",
        ],
    ),
    "no fault, in another order": (GOOD[::-1], []),
}


@pytest.mark.parametrize(("listed", "faults"), PLANTED.values(), ids=PLANTED)
@pytest.mark.parametrize("order", [1, -1], ids=["planted last", "planted first"])
def test_the_engine_at_fault_is_named(listed, faults, order):
    listers = [("python", python_members), ("planted", lambda triangle, limits: listed)]
    comparison = crosscheck_triangle(SMALL, Limits(), dict(listers[::order]))
    assert comparison.instances == 4
    assert list(map(str, comparison.faults)) == [f"planted is at fault on {x}" for x in faults]


@pytest.mark.parametrize(
    ("triangle", "classes"),
    [
        pytest.param(Triangle(), 139, id="usual"),
        pytest.param(Triangle((3, 4, 5), -3), 131, id="scalene, negative"),
        pytest.param(Triangle((2, 2, 2)), 0, id="no solution"),
    ],
)
def test_python_and_prolog_agree(need, triangle, classes):
    need("swipl")
    comparison = crosscheck_triangle(triangle, Limits())
    assert comparison.faults == ()
    counts = {run.engine: len(run.members) for run in comparison.runs}
    assert counts == {"python": classes, "prolog": classes}
