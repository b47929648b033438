"""The holes."""

from random import Random

from sumgolf_harness.judge.cases import Case, Hole
from sumgolf_harness.judge.holes import clock, contest, triangle

DEFAULT_HOLE = "contest"
HOLES: dict[str, Hole] = {"contest": contest.HOLE, "clock": clock.HOLE, "triangle": triangle.HOLE}
"""Each hole by its name. Add to it freely."""


def hole_cases(hole: str, seed: int) -> list[Case]:
    """A hole's cases for a seed, in an order that no entry can count on."""
    random = Random(seed)
    cases = HOLES[hole].cases(random)
    random.shuffle(cases)
    return cases
