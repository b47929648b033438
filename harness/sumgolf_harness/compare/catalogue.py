"""The workloads, and how each measures an engine, a function of the library or a command."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import sumgolf
from sumgolf.census import census
from sumgolf.checking import verify
from sumgolf.clock import clock_puzzle, displays
from sumgolf.errors import LimitExceeded
from sumgolf.game.expression import Expression
from sumgolf.game.hands import Hand
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import CLASSIC, CLOCK, COUNTDOWN, Rules
from sumgolf.limits import GB, Limits
from sumgolf.triangle import LISTING_METHODS, METHODS, Arrangement, Triangle, count_classes, members
from sumgolf_harness.compare.grading import grading_workloads
from sumgolf_harness.compare.listings import listing_workloads
from sumgolf_harness.compare.sweeps import large_puzzles, sweep_workloads
from sumgolf_harness.compare.workload import (
    REPEAT_FOR,
    REPEAT_THREADS_FOR,
    Measurement,
    OutOfReach,
    Workload,
    engine_of,
    threads_of,
    timed,
)
from sumgolf_harness.engines.interface import skip_reasons, verify_answer
from sumgolf_harness.engines.registry import ENGINES, open_engine, triangle_engines
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.entries import bundled_entries, entry_name, locate
from sumgolf_harness.judge.program import Program
from sumgolf_harness.processes.runs import Run, RunLimits
from sumgolf_harness.processes.server import peak_memory
from sumgolf_harness.processes.watchdog import watch

HARD_NUMBERS = (3, 7, 11, 19, 23, 41, 53, 67, 79, 97)
HARD_TARGETS = {4: 24, 5: 568, 6: 3187, 7: 62113, 8: 1062566, 9: 21254733, 10: 1231140317}
"""For the first n of HARD_NUMBERS, a target that only a full search can rule out."""

OPTIONAL_ENGINES = {"gprolog": 7, "clingo": 6, "cpsat": 6, "z3": 4}
"""Each with the largest hard instance that it proves in a minute. Other puzzles are on request."""

_QUICK_SIZES = range(4, 9)
UNTIMED = 10.0**6
"""Seconds. A trial is ended from outside, so that every contender meets the same clock."""

SUMGOLF = (sys.executable, "-m", "sumgolf_harness")
STARTS = {
    "python -c pass": (sys.executable, "-c", "pass"),
    "sumgolf solve 3 3 8 8": (*SUMGOLF, "solve", "3", "3", "8", "8"),
}


def digest(facts: object) -> str:
    """A short stand-in for a long claim."""
    return sha256(repr(facts).encode()).hexdigest()


def solve_all(
    puzzles: Sequence[Puzzle], rules: Rules, contender: str, repeat_for: float = REPEAT_FOR
) -> Measurement:
    """Time the answers alone: the engine is started first, and verification comes after."""
    limits = Limits(UNTIMED, threads=threads_of(contender))
    with open_engine(engine_of(contender)) as engine:
        if reason := next(filter(None, skip_reasons(engine, puzzles, rules)), None):
            raise OutOfReach(reason)
        engine.warm_up(limits)
        before = engine.inferences or 0
        work = partial(engine.answers, puzzles, rules, limits)
        seconds, answers = timed(work, repeat_for=0)
        peak = engine.peak_memory or peak_memory()
        if engine.peak_memory is None and seconds < repeat_for:
            seconds = min(seconds, timed(work, repeat_for - seconds)[0])
    verified = [verify_answer(*pair, rules) for pair in zip(answers, puzzles, strict=True)]
    standings = [answer.standing for answer in verified]
    if "unknown" in standings:
        raise LimitExceeded(verified[standings.index("unknown")].note)
    counts = Counter(standings)
    return Measurement(
        seconds,
        f"{counts['solved']:,} solved" if len(puzzles) > 1 else standings[0],
        valid=not counts["invalid"],
        claim=digest(standings) if counts["impossible"] else None,
        peak_memory=peak,
        inferences=engine.inferences and engine.inferences - before,
    )


def solve_triangle(contender: str) -> Measurement:
    """All solutions of the usual triangle: by a Python method, by an engine, or by a golf entry."""
    triangle = Triangle()
    if contender in LISTING_METHODS:
        return _listed(triangle, *timed(lambda: list(members(triangle, contender))))
    if contender == "counting":
        count_classes(Triangle((3, 3, 3)), contender)  # loads numpy
        seconds, classes = timed(lambda: count_classes(triangle, contender))
        return _counted(seconds, classes * triangle.shape.class_size)
    if contender in ENGINES:
        return _triangle_by_engine(triangle, contender)
    with Program(locate(Path(contender))) as entry:
        line = " ".join(map(str, triangle.numbers)) + "\n"
        seconds, run = timed(lambda: entry.run(line, RunLimits(UNTIMED)), repeat_for=0)
    count = int(run.output) if run.output.strip().isdigit() else 0
    return _counted(seconds, count)._replace(valid=not run.fault, peak_memory=run.peak_memory)


def _triangle_by_engine(triangle: Triangle, name: str) -> Measurement:
    limits = Limits(UNTIMED)
    with open_engine(name) as engine:
        list(engine.triangle_members(Triangle((3, 3, 3)), limits))  # loads the model
        before = engine.inferences or 0
        found = timed(lambda: list(engine.triangle_members(triangle, limits)), repeat_for=0)
    inferences = engine.inferences and engine.inferences - before
    return _listed(triangle, *found)._replace(peak_memory=engine.peak_memory, inferences=inferences)


def _listed(triangle: Triangle, seconds: float, found: list[Arrangement]) -> Measurement:
    valid = len(set(found)) == len(found) and not any(map(triangle.flaw, found))
    return _counted(seconds, len(found) * triangle.shape.class_size)._replace(valid=valid)


def _counted(seconds: float, solutions: int) -> Measurement:
    return Measurement(seconds, f"{solutions:,} solutions", claim=str(solutions))


def list_values(hand: Hand, rules: Rules, targets: range | None, _contender: str) -> Measurement:
    """The positive integers that a hand makes, with an expression for each."""

    def listed() -> dict[Value, Expression]:
        limits = Limits(UNTIMED)
        return dict(sumgolf.values(hand, rules, target=targets, whole=True, limits=limits))

    seconds, made = timed(listed)
    valid = all(verify(str(way), Puzzle(hand, value), rules) for value, way in made.items())
    return Measurement(seconds, f"{len(made):,} values", valid)


def generate_puzzles(count: int, _contender: str) -> Measurement:
    """Different solvable puzzles of four numbers."""
    seconds, made = timed(
        lambda: list(sumgolf.generate(count, seed=0, cards="1-100", target=range(1, 101)))
    )
    puzzles = [Puzzle(each.numbers, each.target) for each in made]
    valid = _all_valid(zip((each.expression for each in made), puzzles, strict=True))
    return Measurement(seconds, f"{len(made):,} puzzles", valid and len(set(puzzles)) == count)


def take_census(contender: str) -> Measurement:
    """Every Countdown game."""
    limits = Limits(UNTIMED, threads=threads_of(contender))
    seconds, counts = timed(lambda: census("countdown", limits=limits), REPEAT_THREADS_FOR)
    return Measurement(seconds, f"{counts.solvable:,} solvable", claim=str(counts.solvable))


def _all_valid(pairs: Iterable[tuple[Expression | None, Puzzle]]) -> bool:
    return all(verify(str(expression), puzzle, CLASSIC) for expression, puzzle in pairs)


def start_up(contender: str) -> Measurement:
    """A command that has next to nothing to do."""
    command = STARTS[contender]
    seconds, done = timed(lambda: subprocess.run(command, capture_output=True, text=True), 2)
    answer = done.stdout.strip()
    valid = sumgolf.check(answer, [3, 3, 8, 8], 24) if "solve" in command else not answer
    return Measurement(seconds, answer, bool(valid), peak_memory=_run(command, "")[1].peak_memory)


def solve_file(count: int, contender: str) -> Measurement:
    """`sumgolf solve` on a contest file. The command verifies each expression, and so does this."""
    puzzles = _different_puzzles(count)
    command = (*SUMGOLF, "solve", "--jobs", str(threads_of(contender)))
    seconds, run = _run(command, contest_text(puzzles))
    lines = run.output.splitlines()
    solved = [pair for pair in zip(lines, puzzles, strict=False) if pair[0] != "impossible"]
    valid = len(lines) == count and all(sumgolf.check(line, *puzzle) for line, puzzle in solved)
    return Measurement(seconds, f"{len(solved):,} solved", valid, digest(lines), run.peak_memory)


def check_file(count: int, _contender: str) -> Measurement:
    """`sumgolf check` on a table in which every second answer misses its target by one."""
    rows = []
    for index, ((a, b, c, d), _) in enumerate(_different_puzzles(count)):
        target, answer = (a + b) * c - d + index % 2, f"({a} + {b}) * {c} - {d}"
        rows.append(json.dumps({"numbers": [a, b, c, d], "target": target, "answer": answer}))
    seconds, run = _run((*SUMGOLF, "check", "--json", "-"), "\n".join(rows))
    verdicts = [json.loads(line)["verdict"] for line in run.output.splitlines()]
    valid = verdicts == ["correct", "wrong-value"] * (count // 2)
    answer = f"{Counter(verdicts)['correct']:,} correct"
    return Measurement(seconds, answer, valid, peak_memory=run.peak_memory)


def _different_puzzles(count: int) -> list[Puzzle]:
    """Four cards and a target up to 100, with no puzzle twice. About half have a solution."""
    hands = combinations_with_replacement(range(1, 14), 4)
    every = [Puzzle(hand, target) for hand in hands for target in range(1, 101)]
    return Random(0).sample(every, count)


def _run(command: Sequence[str], stdin: str) -> tuple[float, Run]:
    return timed(lambda: watch(command, stdin, RunLimits(UNTIMED, output=GB)), repeat_for=0)


def workloads(*, quick: bool = False) -> list[Workload]:
    """The puzzles on every engine, then the other work. `quick` keeps only the small puzzles."""
    hands = [Puzzle(hand, 24) for hand in combinations_with_replacement(range(1, 14), 4)]
    day = [clock_puzzle(display) for display in displays()]
    left_out = "python", *(OPTIONAL_ENGINES if quick else ())  # Python's models are the METHODS
    models = [name for name in triangle_engines() if name not in left_out]
    puzzles = [
        _target("hands", "Every hand of four cards, to 24.", hands, CLASSIC, _field("contest")),
        *(_hard(size, quick) for size in (_QUICK_SIZES if quick else HARD_TARGETS)),
        _target("clock", "Every display of a day, to 0.", day, CLOCK, _field("clock")),
        Workload(
            "triangle",
            "All solutions of the 4,4,5 triangle.",
            (*METHODS, *models, *_entries("triangle")),
            solve_triangle,
        ),
    ]
    return (
        puzzles
        if quick
        else [*puzzles, *_calls(hands), *_games(), *_commands(), *grading_workloads()]
    )


def _field(hole: str) -> list[str]:
    engines = (name for name in ENGINES if name not in ("auto", *OPTIONAL_ENGINES))
    return [*engines, *_entries(hole)]


def _entries(hole: str) -> list[str]:
    return [entry_name(path) for path in bundled_entries(hole)]


def _target(
    name: str, description: str, puzzles: Sequence[Puzzle], rules: Rules, field: Sequence[str]
) -> Workload:
    measure = partial(solve_all, puzzles, rules)
    return Workload(name, description, field, measure, len(puzzles), rules=rules)


def _hard(size: int, quick: bool) -> Workload:
    puzzle = Puzzle(HARD_NUMBERS[:size], HARD_TARGETS[size])
    description = f"{' '.join(map(str, puzzle.numbers))} to {puzzle.target}."
    field, measure = _field("contest"), partial(solve_all, [puzzle], CLASSIC)
    if not quick or size == min(HARD_TARGETS):
        field += (name for name, largest in OPTIONAL_ENGINES.items() if size <= largest)
    if size == len(HARD_NUMBERS):
        field.append("native, 2 threads")
        measure = partial(measure, repeat_for=REPEAT_THREADS_FOR)
    return Workload(f"hard-{size}", description, field, measure, size=size, rules=CLASSIC)


def _calls(hands: Sequence[Puzzle]) -> Iterator[Workload]:
    game = [Puzzle((3, 6, 25, 50, 75, 100), 952)]
    field = ("reference", "python", "native", "prolog")
    yield _target(
        "countdown", "3 6 25 50 75 100 to 952, under those rules.", game, COUNTDOWN, field
    )
    random = Random(0)
    many = [
        Puzzle(tuple(random.choices(range(1, 101), k=size)), random.randrange(10_000))
        for size in range(11, 65)
    ]
    description = "One puzzle of each size from 11 to 64 numbers up to 100, to below 10,000."
    yield _target("many", description, many, CLASSIC, ("python", "native"))
    description = "One puzzle of each size from 16 to 64 numbers up to 1,000, to below 10^12."
    yield _target("large", description, large_puzzles(), CLASSIC, ("python", "native"))
    threads = ("native", "native, 2 threads")
    yield Workload("census", "Every Countdown game.", threads, take_census)
    yield from sweep_workloads()
    yield from listing_workloads(hands)
    description = "Four numbers and a target, each from 1 to 100."
    measure = partial(generate_puzzles, 10_000)
    yield Workload("generate", description, ("generate()",), measure, 10_000)


def _games() -> Iterator[Workload]:
    fours = Rules(operators="+-*/^", unary=("sqrt", "factorial"), join=True)
    measure = partial(list_values, (4, 4, 4, 4), fours, range(1, 101))
    yield Workload("four-fours", "The table from 1 to 100.", ("values()",), measure, 100)
    digits, in_order = tuple(range(1, 10)), Rules(order="given", join=True)
    for name, operators in ("digits", "+-*/"), ("digits-powers", "+-*/^"):
        description = f"1 to 9 in order and joined, with {' '.join(operators)}, to 10958."
        rules = replace(in_order, operators=operators)
        yield _target(name, description, [Puzzle(digits, 10958)], rules, ("python",))
    description = "Every positive integer from 1 to 9 in order and joined."
    measure = partial(list_values, digits, in_order, None)
    yield Workload("digits-values", description, ("values()",), measure)
    puzzles = [Puzzle(HARD_NUMBERS[:7], HARD_TARGETS[7])]
    # Prolog tabulates every value in these games, and only without quotients do they fit in memory.
    fields = ("no-product", "+-/", ("python",)), ("no-quotient", "+-*", ("python", "prolog"))
    for name, operators, field in fields:
        description = f"The same as hard-7, with only {' '.join(operators)}."
        rules = Rules(operators=operators)
        yield _target(f"hard-7-{name}", description, puzzles, rules, field)


def _commands() -> Iterator[Workload]:
    yield Workload("start-up", "A whole process.", tuple(STARTS), start_up)
    for count in 10_000, 100_000:
        description = f"A contest file of {count:,} different four-number instances."
        field = ("sumgolf solve, 1 job", "sumgolf solve, 2 jobs")
        measure = partial(solve_file, count)
        yield Workload(f"solve-{count}", description, field, measure, count)
    for count in 10_000, 100_000:
        description = f"A table of {count:,} answers, half of them wrong."
        measure = partial(check_file, count)
        yield Workload(f"check-{count}", description, ("sumgolf check",), measure, count)
