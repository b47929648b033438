"""Python's and Prolog's solutions of a triangle, held against each other member by member."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from time import perf_counter
from typing import NamedTuple, TypeAlias

from sumgolf.errors import LimitExceeded
from sumgolf.limits import Limits
from sumgolf.triangle import Arrangement, Effort, Triangle, members

Lister: TypeAlias = Callable[[Triangle, Limits], Iterable[Arrangement]]


class Run(NamedTuple):
    """What one engine listed, not yet verified, and in how many seconds of wall time."""

    engine: str
    members: tuple[Arrangement, ...]
    seconds: float


class Fault(NamedTuple):
    """An arrangement that an engine got wrong, and how."""

    engine: str
    slots: Arrangement
    cause: str

    def __str__(self) -> str:
        return f"{self.engine} is at fault on {' '.join(map(str, self.slots))}: {self.cause}"


class WrongMember(Exception):
    """An engine has listed something that does not verify. It carries the Fault."""


class Comparison(NamedTuple):
    """The runs, how many valid classes they found between them, and their faults."""

    runs: tuple[Run, ...]
    instances: int
    faults: tuple[Fault, ...]


def python_members(triangle: Triangle, limits: Limits) -> Iterable[Arrangement]:
    """The canonical members, by Python's fastest method."""
    return members(triangle, effort=Effort(limits))


def prolog_members(triangle: Triangle, limits: Limits) -> Iterable[Arrangement]:
    """The canonical members, by the CLP(FD) model."""
    from sumgolf_harness.engines.prolog import triangle_members

    return triangle_members(triangle, limits)


LISTERS: Mapping[str, Lister] = {"python": python_members, "prolog": prolog_members}


def verified_members(engine: str, triangle: Triangle, limits: Limits) -> Iterator[Arrangement]:
    """One engine's members as they come, until one is invalid or repeated."""
    seen: set[Arrangement] = set()
    for slots in LISTERS[engine](triangle, limits):
        if flaw := "it was listed before" if slots in seen else triangle.flaw(slots):
            raise WrongMember(Fault(engine, slots, f"invalid, since {flaw}"))
        seen.add(slots)
        yield slots


def crosscheck_triangle(
    triangle: Triangle, limits: Limits, listers: Mapping[str, Lister] = LISTERS
) -> Comparison:
    """Run every engine and settle by evidence: a member that verifies must be listed just once."""
    runs = tuple(_run(engine, lister, triangle, limits) for engine, lister in listers.items())
    valid = {slots for run in runs for slots in run.members if triangle.flaw(slots) is None}
    faults = tuple(fault for run in runs for fault in _faults(run, triangle, valid))
    return Comparison(runs, len(valid), faults)


def _run(engine: str, lister: Lister, triangle: Triangle, limits: Limits) -> Run:
    start = perf_counter()
    try:
        listed = tuple(lister(triangle, limits))
    except LimitExceeded as limit:
        raise LimitExceeded(f"{engine} did not finish the triangle: {limit}") from None
    return Run(engine, listed, perf_counter() - start)


def _faults(run: Run, triangle: Triangle, valid: set[Arrangement]) -> Iterator[Fault]:
    listed = Counter(run.members)
    for slots, times in listed.items():
        if slots not in valid:
            yield Fault(run.engine, slots, f"invalid, since {triangle.flaw(slots)}")
        elif times > 1:
            yield Fault(run.engine, slots, f"listed {times} times")
    for slots in sorted(valid - listed.keys()):
        yield Fault(run.engine, slots, "a solution that it misses")
