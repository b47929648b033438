"""Results as records, as table cells, and as a Markdown page."""

import os
import platform
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import sumgolf
from sumgolf.errors import InputError
from sumgolf.limits import MB
from sumgolf_harness.compare.workload import Result, engine_of
from sumgolf_harness.engines.registry import ENGINES, engine_record
from sumgolf_harness.languages.count import count_file
from sumgolf_harness.languages.lexers.grammar import MissingGrammar
from sumgolf_harness.languages.registry import PROLOG
from sumgolf_harness.processes.programs import CannotRun

COLUMNS = ("engine", "time", "ratio", "per second", "peak MB", "inferences", "tokens", "answer")
PLOTS = {"growth.png": "Time against n", "tokens.png": "Tokens against time"}

_METHOD = """\
Each row is a fresh process, on one thread unless it says otherwise, ended after {seconds:g} s.
The time is wall time for the work alone; short work in the library is repeated, and its best time
counts. A logic system or a user's function starts before the clock; the time of a command or a golf
entry includes its start, and any sandbox.
The ratio is to the fastest row of the table. Peak memory is that of the processes that do the
work, interpreter included. Every expression is verified; `impossible` and counts are compared
between engines, and are marked unconfirmed where only one engine finished."""


def record(result: Result) -> dict[str, object]:
    """A row as JSON has it."""
    measured = result.measurement
    return {
        "workload": result.workload.name,
        "engine": result.contender,
        "seconds": measured and round(measured.seconds, 7),
        "peak_mb": measured and round((measured.peak_memory or 0) / MB, 1),
        "inferences": measured and measured.inferences,
        "tokens": source_tokens(result),
        "outcome": result.outcome,
        "answer": measured.answer if measured else result.note,
    }


def cells(results: Sequence[Result]) -> tuple[list[str], list[list[str]]]:
    """A workload's header and rows, the fastest first, without columns that say nothing."""
    times = [result.measurement.seconds for result in results if result.measurement]
    ranked = sorted(results, key=lambda r: (not r.measurement, r.measurement, r.outcome))
    rows = [_row(result, min(times) if len(times) > 1 else None) for result in ranked]
    kept = [index for index in range(len(COLUMNS)) if any(row[index] for row in rows)]
    return [COLUMNS[index] for index in kept], [[row[index] for index in kept] for row in rows]


def markdown(tables: Sequence[Sequence[Result]], seconds: float, plots: Sequence[str]) -> str:
    """The whole run as a page."""
    parts = ["# Measurements", f"Written by `sumgolf compare --out`, with {_machine()}."]
    parts.append(_METHOD.format(seconds=seconds))
    parts += (f"![{PLOTS[name]}]({name})" for name in plots)
    for results in tables:
        shown = [result for result in results if result.outcome != "skipped"] or results
        header, rows = cells(shown)
        rule = ["---" if name in ("engine", "answer") else "--:" for name in header]
        table = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *map(_escaped, rows)))
        parts += (f"## {results[0].workload.name}", results[0].workload.description, table)
    return "\n\n".join(parts) + "\n"


def _escaped(row: Sequence[str]) -> list[str]:
    """A user's command or message stays text in Markdown."""
    return [re.sub(r"[\\|`*_<\[&]", r"\\\g<0>", " ".join(cell.split())) for cell in row]


def duration(seconds: float) -> str:
    """A time to three figures, in a unit that suits it."""
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{_figure(seconds * scale)} {unit}"


def _row(result: Result, fastest: float | None) -> list[str]:
    tokens = source_tokens(result)
    measured, items = result.measurement, result.workload.items
    if measured is None:
        figures, answer = [""] * 5, f"{result.outcome}: {result.note}"
    else:
        figures = [
            duration(measured.seconds),
            _figure(measured.seconds / fastest) if fastest else "",
            _figure(items / measured.seconds) if items > 1 else "",
            f"{(measured.peak_memory or 0) / MB:.0f}",
            f"{measured.inferences:,}" if measured.inferences else "",
        ]
        answer = measured.answer + ("" if result.outcome == "verified" else f" ({result.outcome})")
    return [result.contender, *figures, f"{tokens:,}" if tokens else "", answer]


def _figure(value: float) -> str:
    """Three significant figures, without an exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def _machine() -> str:
    processor = platform.machine()
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            processor = found[1]
    return (
        f"sumgolf {sumgolf.__version__} and Python {platform.python_version()} "
        f"on {platform.system()}, {os.cpu_count()} cores of {processor}"
    )


def source_tokens(result: Result) -> int | None:
    """The tokens behind a row, or None where no files in a known language are the contender's."""
    engine = engine_of(result.contender)
    if result.workload.rules is None and engine not in ENGINES and not engine.startswith("golf/"):
        return None
    known = engine_record(engine)
    modelled = result.workload.name == "triangle" and engine in ENGINES
    try:
        return sum(map(_tokens, known.triangle_sources if modelled else known.sources)) or None
    except (InputError, CannotRun, MissingGrammar):  # it may run, and yet be beyond the lexers
        return None


@cache
def _tokens(source: str) -> int:
    package, _, pattern = ("", "", source) if source.startswith("/") else source.rpartition(":")
    files = Path(import_module(package).__path__[0]).glob(pattern) if package else [Path(source)]
    # Answer set programs are written in Prolog's tokens.
    return sum(count_file(file, PROLOG if file.suffix == ".lp" else None).tokens for file in files)
