"""Measure an engine on target puzzles, or on the triangle."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from sumgolf.errors import LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf.triangle import LISTING_METHODS, Arrangement, Triangle, count_classes, members
from sumgolf_harness.compare.workload import (
    REPEAT_FOR,
    Measurement,
    OutOfReach,
    engine_of,
    threads_of,
    timed,
)
from sumgolf_harness.engines.entry import EntryEngine
from sumgolf_harness.engines.library import LibraryEngine
from sumgolf_harness.engines.prolog import PrologEngine, Worker, triangle_members
from sumgolf_harness.engines.prolog.server import peak_memory
from sumgolf_harness.engines.registry import open_engine
from sumgolf_harness.engines.verified import weigh
from sumgolf_harness.judge.allowance import Allowance
from sumgolf_harness.judge.entries import locate
from sumgolf_harness.judge.runner import Program

UNTIMED = 10.0**6
"""Seconds. A trial is ended from outside, so that every contender meets the same clock."""


def digest(facts: object) -> str:
    """A short stand-in for a long claim."""
    return sha256(repr(facts).encode()).hexdigest()


def solve_all(
    puzzles: Sequence[Puzzle], rules: Rules, contender: str, repeat_for: float = REPEAT_FOR
) -> Measurement:
    """Time the answers alone: Prolog is started first, and verification comes after."""
    limits = Limits(UNTIMED, threads=threads_of(contender))
    with open_engine(engine_of(contender)) as engine:
        for puzzle in puzzles:
            if excuse := engine.out_of_reach(puzzle, rules):
                raise OutOfReach(excuse)
        if isinstance(engine, PrologEngine):
            engine.answers([Puzzle((1,), 1)], rules, limits)
        before = engine.inferences if isinstance(engine, PrologEngine) else 0
        work = partial(engine.answers, puzzles, rules, limits)
        seconds, answers = timed(work, repeat_for=0)
        peak = (
            engine.peak_memory if isinstance(engine, PrologEngine | EntryEngine) else peak_memory()
        )
        if isinstance(engine, LibraryEngine) and seconds < repeat_for:
            seconds = min(seconds, timed(work, repeat_for - seconds)[0])
    standings = [weigh(*pair, rules).standing for pair in zip(answers, puzzles, strict=True)]
    if "unknown" in standings:
        raise LimitExceeded(answers[standings.index("unknown")].note)
    counts = Counter(standings)
    return Measurement(
        seconds,
        f"{counts['solved']:,} solved" if len(puzzles) > 1 else standings[0],
        valid=not counts["invalid"],
        claim=digest(standings) if counts["impossible"] else None,
        peak_memory=peak,
        inferences=engine.inferences - before if isinstance(engine, PrologEngine) else None,
    )


def solve_triangle(contender: str) -> Measurement:
    """All solutions of the usual triangle: by a Python method, by Prolog, or by a golf entry."""
    triangle = Triangle()
    if contender in LISTING_METHODS:
        return _listed(triangle, *timed(lambda: list(members(triangle, contender))))
    if contender == "counting":
        count_classes(Triangle((3, 3, 3)), contender)  # loads numpy
        seconds, classes = timed(lambda: count_classes(triangle, contender))
        return _counted(seconds, classes * triangle.shape.class_size)
    if contender == "prolog":
        return _triangle_in_prolog(triangle)
    with Program(locate(Path(contender))) as entry:
        line = " ".join(map(str, triangle.numbers)) + "\n"
        seconds, run = timed(lambda: entry.run(line, Allowance(UNTIMED)), repeat_for=0)
    count = int(run.output) if run.output.strip().isdigit() else 0
    return _counted(seconds, count)._replace(valid=not run.fault, peak_memory=run.peak_memory)


def _triangle_in_prolog(triangle: Triangle) -> Measurement:
    limits = Limits(UNTIMED)
    with Worker() as worker:
        list(triangle_members(Triangle((3, 3, 3)), limits, worker))  # loads CLP(FD)
        before = worker.inferences
        found = timed(lambda: list(triangle_members(triangle, limits, worker)), repeat_for=0)
    return _listed(triangle, *found)._replace(
        peak_memory=worker.peak_memory, inferences=worker.inferences - before
    )


def _listed(triangle: Triangle, seconds: float, found: list[Arrangement]) -> Measurement:
    valid = len(set(found)) == len(found) and not any(map(triangle.flaw, found))
    return _counted(seconds, len(found) * triangle.shape.class_size)._replace(valid=valid)


def _counted(seconds: float, solutions: int) -> Measurement:
    return Measurement(seconds, f"{solutions:,} solutions", claim=str(solutions))
