"""The conformance suite: named groups of puzzles for any program that reads the contest format."""

import errno
import shutil
import sys
from collections.abc import Sequence
from itertools import combinations_with_replacement
from pathlib import Path

from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC
from sumgolf.limits import GB
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.cases import Failure, failures, input_text, puzzle_case
from sumgolf_harness.processes.programs import CannotRun
from sumgolf_harness.processes.runs import RunLimits
from sumgolf_harness.processes.watchdog import watch

_MERSENNE = 2**61 - 1


def _group(*rows: tuple[int, ...]) -> tuple[Puzzle, ...]:
    """Puzzles from rows that end with their target."""
    return tuple(Puzzle(row[:-1], row[-1]) for row in rows)


# fmt: off
GROUPS = {
    "basics": _group(
        (2, 3, 5), (2, 3, 6), (3, 8, 5), (4, 12, 3), (7, 7), (2, 3, 4, 20), (2, 9, 4, 3),
        (1, 2, 3, 4, 24), (5, 5, 5, 5, 24), (2, 2, 2, 7, 24), (13, 29, 47, 71, 4956),
        (17, 31, 59, 83, 5424), (11, 23, 37, 61, 996), (38, 67, 84, 91, 15),
        (100, 100, 1, 9999), (1, 2, 3, 4, 5, 120), (13, 15, 32, 47, 65, 5280),
    ),
    "fractions": _group(
        (2, 5, 6, 6, 17), (3, 3, 8, 8, 24), (1, 3, 4, 6, 24), (1, 5, 5, 5, 24), (1, 4, 6, 7, 24),
        (3, 3, 7, 7, 24), (5, 8, 10, 61, 42), (3, 16, 65, 93, 527), (1, 4, 5, 7, 35), (7, 2, 3),
        (1, 71, 89, 97, 0), (1, 89, 97, 100, 9700), (7, 12, 19, 45, 88, 280),
    ),
    "zeros": _group(
        (0, 0), (0, 1), (0, 0, 0), (0, 0, 1), (0, 5, 0), (5, 0, 5), (6, 6, 0), (0, 0, 7, 9),
        (0, 0, 0, 0, 0), (3, 3, 5, 5, 97), (0, 17, 31, 97, 24, 24), (13, 13, 89, 97, 5, 5),
    ),
    "impossible": _group(
        (7, 8), (7, 7, 7), (5, 7, 25), (41, 53, 41), (1, 2, 5, 24), (2, 7, 7, 24), (3, 8, 97, 24),
        (1, 1, 1, 1, 24), (8, 8, 8, 8, 24), (99, 1, 50, 40, 99), (3, 7, 11, 19, 23, 568),
    ),
    "hands": tuple(Puzzle(hand, 24) for hand in combinations_with_replacement(range(1, 14), 4)),
    "negative": _group(
        (-7, -7), (-7, 7), (7, -7), (2, 3, -1), (2, 3, -5), (-1, -1, 0), (-2, -3, 6), (5, -3, 8),
        (-3, 4, 5, -17), (-3, -3, -8, -8, -24), (-3, 3, 8, -8, 24), (-6, -2, 0, -4, 12),
    ),
    "big": _group(
        (256, 256, 256, 256, 0), (65536, 65536, 65537, 0), (2**32, 2**32, 1, 0),
        (2**32, 2**32, 2**64), (2**63 - 1, 1, 2**63), (2**53 + 1, 2**53, 0),
        (10**18 + 1, 10**18, 3, 3), (10**18 + 1, 10**18, 1), (10**18 + 2, 10**18, 1),
        (_MERSENNE, _MERSENNE, 5, 6), (_MERSENNE + 1, 1, 0), (10**40, 10**40, 7, 10**80 + 7),
        (3 * 10**50, 3, 8 * 10**50, 8, 24), (10**99, 10**99 - 1, 1),
    ),
    "six": _group(
        (1, 2, 3, 4, 5, 6, 721), (1, 1, 2, 2, 3, 3, 81), (1, 1, 2, 2, 3, 3, 999),
        (7, 7, 7, 7, 7, 7, 100), (0, 0, 13, 13, 89, 97, 5), (3, 3, 8, 8, 50, 50, 2400),
        (3, 7, 11, 19, 23, 41, 3187),
    ),
}
# fmt: on


def conform(command: Sequence[str], group: str, seconds: float) -> list[Failure]:
    """Run a command once on a whole group, with the user's rights. Returns the failed cases."""
    if shutil.which(command[0]) is None:
        if Path(command[0]).is_file():
            advice = "put its interpreter before it, or make it executable and give its path"
            raise CannotRun(f"{command[0]} cannot be run: {advice}")
        raise CannotRun(f"{command[0]} was not found")
    cases = [puzzle_case(contest_text([puzzle]), puzzle, CLASSIC) for puzzle in GROUPS[group]]
    limits = RunLimits(seconds, sys.maxsize, errors=GB, threads=sys.maxsize, by_the_clock=True)
    try:
        run = watch(command, input_text(cases), limits)
    except OSError as error:
        hint = "; a script needs a #! line" if error.errno == errno.ENOEXEC else ""
        raise CannotRun(f"{command[0]} could not be started: {error.strerror}{hint}") from None
    return failures(cases, run)
