"""The workloads with many targets for one hand, or many numbers for one large target."""

from collections.abc import Iterator
from functools import partial
from random import Random

from sumgolf.census.survey import Survey, one_by_one
from sumgolf.game.cards import as_game
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import COUNTDOWN
from sumgolf.limits import Limits
from sumgolf.solvers.values import first_missing
from sumgolf_harness.compare.workload import Measurement, Workload, threads_of, timed

_UNTIMED = 10.0**6
_SEARCHES = "a search for each"


def count_targets(rules: str, contender: str) -> Measurement:
    """The census of one hand, by the method that it would choose or by searches alone."""
    survey = Survey(as_game("1-8x1", 8, "1-8000", rules), Limits(_UNTIMED))
    method = one_by_one if contender == _SEARCHES else survey.method
    (hands,) = survey.batches()
    seconds, tally = timed(lambda: method(hands, survey.game, survey.limits, lambda done: None))
    missed = [target for target in survey.game.targets if target not in tally.by_target]
    return Measurement(seconds, f"{len(missed):,} missed", claim=str(missed))


def find_first_missing(size: int, contender: str) -> Measurement:
    """Of 1 to `size`, under the Countdown rules."""
    limits = Limits(_UNTIMED, threads=threads_of(contender))
    seconds, missing = timed(lambda: first_missing(range(1, size + 1), COUNTDOWN, limits=limits))
    return Measurement(seconds, f"{missing:,}", claim=str(missing))


def large_puzzles() -> list[Puzzle]:
    """16 to 64 numbers up to 1,000, each time with a target up to 10^12."""
    random = Random(0)
    return [
        Puzzle(tuple(random.choices(range(1, 1001), k=size)), random.randrange(10**12))
        for size in range(16, 65)
    ]


def sweep_workloads() -> Iterator[Workload]:
    """The census of one hand under two rule sets, and its first missing value."""
    for rules, field in ("classic", ("census()", _SEARCHES)), ("countdown", ("census()",)):
        description = f"Which of 1 to 8,000 the numbers 1 to 8 make, under the {rules} rules."
        measure = partial(count_targets, rules)
        yield Workload(f"targets-{rules}", description, field, measure, 8000)
    description = "The least positive integer that 1 to 11 cannot make, under the countdown rules."
    threads = ("native", "native, 2 threads")
    yield Workload("first-missing", description, threads, partial(find_first_missing, 11))
