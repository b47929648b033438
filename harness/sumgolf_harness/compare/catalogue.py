"""The workloads."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations_with_replacement
from random import Random

from sumgolf.clock import clock_puzzle, displays
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC, CLOCK, COUNTDOWN, Rules
from sumgolf.triangle import METHODS
from sumgolf_harness.compare import measuring
from sumgolf_harness.compare.measuring import solve_all, solve_triangle
from sumgolf_harness.compare.workload import REPEAT_THREADS_FOR, Workload
from sumgolf_harness.engines.registry import ENGINES, triangle_engines
from sumgolf_harness.judge.entries import bundled_entries, entry_name

HARD_NUMBERS = (3, 7, 11, 19, 23, 41, 53, 67, 79, 97)
HARD_TARGETS = {4: 24, 5: 568, 6: 3187, 7: 62113, 8: 1062566, 9: 21254733, 10: 1231140317}
"""For the first n of HARD_NUMBERS, a target that only a full search can rule out."""

_QUICK_SIZES = range(4, 9)


def workloads(*, quick: bool = False) -> list[Workload]:
    """The puzzles on every engine, then the other work. `quick` keeps only the small puzzles."""
    hands = [Puzzle(hand, 24) for hand in combinations_with_replacement(range(1, 14), 4)]
    day = [clock_puzzle(display) for display in displays()]
    models = [name for name in triangle_engines() if name != "python"]  # whose are the METHODS
    puzzles = [
        _target("hands", "Every hand of four cards, to 24.", hands, CLASSIC, _field("contest")),
        *(_hard(size) for size in (_QUICK_SIZES if quick else HARD_TARGETS)),
        _target("clock", "Every display of a day, to 0.", day, CLOCK, _field("clock")),
        Workload(
            "triangle",
            "All solutions of the 4,4,5 triangle.",
            (*METHODS, *models, *_entries("triangle")),
            solve_triangle,
        ),
    ]
    return puzzles if quick else [*puzzles, *_calls(hands), *_commands()]


def _field(hole: str) -> list[str]:
    return [*(name for name in ENGINES if name != "auto"), *_entries(hole)]


def _entries(hole: str) -> list[str]:
    return [entry_name(path) for path in bundled_entries(hole)]


def _target(
    name: str, description: str, puzzles: Sequence[Puzzle], rules: Rules, field: Sequence[str]
) -> Workload:
    return Workload(name, description, field, partial(solve_all, puzzles, rules), len(puzzles))


def _hard(size: int) -> Workload:
    puzzle = Puzzle(HARD_NUMBERS[:size], HARD_TARGETS[size])
    description = f"{' '.join(map(str, puzzle.numbers))} to {puzzle.target}."
    field, measure = _field("contest"), partial(solve_all, [puzzle], CLASSIC)
    if size == len(HARD_NUMBERS):
        field.append("native, 2 threads")
        measure = partial(measure, repeat_for=REPEAT_THREADS_FOR)
    return Workload(f"hard-{size}", description, field, measure, size=size)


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
    threads = ("native", "native, 2 threads")
    yield Workload("census", "Every Countdown game.", threads, measuring.take_census)
    description = "All distinct solutions of every hand of four cards."
    measure = partial(measuring.list_solutions, hands)
    yield Workload("solutions", description, ("solutions()",), measure, len(hands))
    description = "Four numbers and a target, each from 1 to 100."
    measure = partial(measuring.generate_puzzles, 10_000)
    yield Workload("generate", description, ("generate()",), measure, 10_000)


def _commands() -> Iterator[Workload]:
    yield Workload("start-up", "A whole process.", tuple(measuring.STARTS), measuring.start_up)
    for count in 10_000, 100_000:
        description = f"A contest file of {count:,} different four-number instances."
        field = ("sumgolf solve, 1 job", "sumgolf solve, 2 jobs")
        measure = partial(measuring.solve_file, count)
        yield Workload(f"solve-{count}", description, field, measure, count)
    for count in 10_000, 100_000:
        description = f"A table of {count:,} answers, half of them wrong."
        measure = partial(measuring.check_file, count)
        yield Workload(f"check-{count}", description, ("sumgolf check",), measure, count)
