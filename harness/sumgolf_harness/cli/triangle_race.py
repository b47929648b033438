"""`sumgolf triangle --method all`: every method on one triangle, side by side."""

from importlib import import_module
from time import thread_time
from typing import NamedTuple

from sumgolf.errors import LimitExceeded
from sumgolf.limits import Limits
from sumgolf.triangle import LISTING_METHODS, METHODS, Effort, Triangle, count_classes
from sumgolf.triangle.forecast import expected_seconds
from sumgolf_harness.cli.exits import Exit
from sumgolf_harness.cli.output import emit, json_line, note, progress, table
from sumgolf_harness.cli.triangle_output import HOUR, long_time, record

_COLUMNS = {
    "solutions": "d",
    "classes": "d",
    "candidates": "d",
    "seconds": ".4f",
    "speedup": ".1f",
}


class Lap(NamedTuple):
    """How one method fared: `done`, `skipped` or `unfinished`."""

    status: str
    classes: int | None = None
    candidates: int | None = None
    seconds: float | None = None


def race(triangle: Triangle, limits: Limits, as_json: bool) -> Exit:
    """Print each method's counts, candidates and CPU time, and its speed-up over the first."""
    import_module("sumgolf.triangle.counting")  # loading numpy is no part of a method's time
    laps, rows = [], []
    for method in METHODS:
        laps.append(lap := _run(triangle, method, limits))
        first = next((each.seconds for each in laps if each.seconds), None)
        rows.append(
            record(triangle, method, lap.classes)
            | lap._asdict()
            | {"speedup": first / lap.seconds if first and lap.seconds else None}
        )
        if as_json:
            emit(json_line(rows[-1]))
    if not as_json:
        emit(table(["method", *_COLUMNS], map(_cells, rows)))
    if len({lap.classes for lap in laps} - {None}) > 1:
        note("sumgolf: the methods disagree")
        return Exit.WRONG
    return Exit.UNFINISHED if any(lap.status == "unfinished" for lap in laps) else Exit.DONE


def _run(triangle: Triangle, method: str, limits: Limits) -> Lap:
    """One method's run, unless it would hold up the others for hours."""
    seconds = expected_seconds(triangle.shape, method) if method in LISTING_METHODS else 0
    if seconds >= HOUR:
        note(f"sumgolf: {method} is skipped, since it may take {long_time(seconds)}")
        return Lap("skipped")
    try:
        with progress(method) as report:
            effort, start = Effort(limits, report), thread_time()
            classes = count_classes(triangle, method, effort)
            return Lap("done", classes, effort.candidates, thread_time() - start)
    except LimitExceeded as error:
        note(f"sumgolf: {method}: {error}")
        return Lap("unfinished")


def _cells(row: dict[str, object]) -> list[object]:
    figures = (
        "-" if row[key] is None else format(row[key], form) for key, form in _COLUMNS.items()
    )
    return [row["method"], *figures]
