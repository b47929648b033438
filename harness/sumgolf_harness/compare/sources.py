"""How many tokens each contender's source has: the solver and what it needs, not the harness."""

from functools import cache
from importlib import import_module
from pathlib import Path

from sumgolf_harness.compare.workload import Result, engine_of
from sumgolf_harness.judge.entries import locate
from sumgolf_harness.scoring.count import count_file

_TARGET = {
    "reference": ("sumgolf", "solvers/reference.py game/hands.py game/rules.py game/operators.py"),
    "python": (
        "sumgolf",
        "solvers/meeting.py solvers/tables.py solvers/ratios.py game/hands.py game/rules.py",
    ),
    "native": ("sumgolf", "solvers/kernel/*.[ch]"),
    "prolog-naive": ("sumgolf_prolog", "naive.pl hands.pl rules.pl"),
    "prolog": ("sumgolf_prolog", "fast.pl roles.pl sieve.pl values.pl hands.pl rules.pl"),
}
_TRIANGLE = {"prolog": ("sumgolf_prolog", "triangle.pl")}


def source_tokens(result: Result) -> int | None:
    """The tokens behind a row, or None where no files are the contender's own."""
    engine = engine_of(result.contender)
    if engine.startswith("golf/"):
        return count_file(locate(Path(engine))).tokens
    sources = _TRIANGLE if result.workload.name == "triangle" else _TARGET
    return _tokens(*sources[engine]) if engine in sources else None


@cache
def _tokens(package: str, patterns: str) -> int:
    folder = Path(import_module(package).__path__[0])
    files = [file for pattern in patterns.split() for file in folder.glob(pattern)]
    return sum(count_file(file).tokens for file in files)
