"""The holes. Each module here is one, and has `cases(random: Random) -> list[Case]`."""

from importlib import import_module
from pkgutil import iter_modules
from random import Random

from sumgolf_harness.judge.cases import Case

DEFAULT_HOLE = "contest"
HOLES = tuple(
    sorted((module.name for module in iter_modules(__path__)), key=lambda n: (n != DEFAULT_HOLE, n))
)


def hole_cases(hole: str, seed: int) -> list[Case]:
    """A hole's cases for a seed, in an order that no entry can count on."""
    random = Random(seed)
    cases: list[Case] = import_module(f"{__name__}.{hole}").cases(random)
    random.shuffle(cases)
    return cases
