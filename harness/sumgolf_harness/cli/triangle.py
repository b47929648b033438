"""`sumgolf triangle`: count, list or draw the triangles whose sides have equal sums."""

import math
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from pathlib import Path
from time import thread_time
from typing import Any

import click

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import Limits
from sumgolf.triangle import (
    LISTING_METHODS,
    METHODS,
    Arrangement,
    Effort,
    Triangle,
    count_classes,
    members,
)
from sumgolf.triangle.methods import default_method, expected_seconds, fastest_method
from sumgolf.triangle.puzzle import Shape
from sumgolf_harness.cli.options import (
    json_option,
    memory_limit_option,
    option_group,
    time_limit_option,
)
from sumgolf_harness.cli.output import Exit, emit, json_line, note, progress, table
from sumgolf_harness.crosscheck.triangle import WrongMember, verified_members
from sumgolf_harness.engines.registry import open_engine, triangle_engines
from sumgolf_harness.formats.drawing import svg_sheet, text_drawing
from sumgolf_harness.formats.saving import saved

_MODEL_SLOWDOWN = 100  # Prolog's, against `algebraic`, whose idea it shares
HOUR = 3600
MAX_ON_SHEET = 20_000
_COLUMNS = {"solutions": "d", "classes": "d", "candidates": "d", "seconds": ".4f", "speedup": ".1f"}


def side_lengths(text: str) -> tuple[int, int, int]:
    """Slots on the left side, the right side and the base, from `4,4,5`; `7` is `7,7,7`."""
    words = re.split(r"\s*[,x]\s*|\s+", text.strip())
    if not all(re.fullmatch(r"[+-]?[0-9]+", word) for word in words):
        raise ValueError(f"{text!r} is not three whole numbers such as 4,4,5, or one for all sides")
    shape = Shape.of([int(word) for word in words] * (3 if len(words) == 1 else 1))
    return shape.left, shape.right, shape.base


triangle_options = option_group(
    "triangle",
    Triangle,
    click.option(
        "--sides",
        type=side_lengths,
        default=",".join(map(str, Triangle().sides)),
        metavar="LEFT,RIGHT,BASE",
        help="Slots on each side, corners included. One number serves for all three.",
    ),
    click.option("--first", default=Triangle().first, help="The least of the consecutive numbers."),
)


@click.command()
@triangle_options
@click.option(
    "--method",
    type=click.Choice([*METHODS, "all"]),
    help="How to search; `all` compares them.  [default: the fastest that can do the job]",
)
@click.option(
    "--engine",
    default="auto",
    metavar="NAME",
    help="`python` (which `auto` is), or an engine with a model of the triangle, such as `clingo`.",
)
@click.option("--list", "listed", is_flag=True, help="Draw one member of each class, as found.")
@click.option(
    "--svg",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Draw one member of each class on an SVG sheet.",
)
@time_limit_option(help="Time for one method.  [default: none]")
@memory_limit_option
@json_option
def command(
    triangle: Triangle,
    method: str | None,
    engine: str,
    listed: bool,
    svg: Path | None,
    time_limit: float | None,
    memory_limit: int,
    as_json: bool,
) -> Exit:
    """Place numbers on a triangle so that its sides have equal sums.

    Arrangements that differ only by a symmetry, or by the order inside a side, are one class.

    \b
    Examples:
      sumgolf triangle
      sumgolf triangle --sides 3,3,3 --first 1 --list
      sumgolf triangle --svg triangles.svg
      sumgolf triangle --method all
      sumgolf triangle --sides 25
    """
    limits = Limits(time_limit or math.inf, memory_limit)
    drawn = listed or svg is not None
    model = None if engine in ("auto", "python") else engine
    if model and model not in triangle_engines():
        raise click.UsageError(f"--engine is one of auto, {', '.join(triangle_engines())}")
    if method and model:
        raise click.UsageError(f"--method chooses among Python's methods; {model} has one model")
    if drawn and method in ("counting", "all"):
        raise click.UsageError(f"--method {method} only counts, so it cannot --list or draw --svg")
    if method == "all":
        return _compare_methods(triangle, limits, as_json)
    if svg:
        _check_sheet_path(svg)
    method = model or method or default_method(triangle, limits, listing=drawn)
    _warn_if_slow(triangle, method, drawn, limits)
    show = partial(_show, triangle, method, listed, svg, as_json)
    try:
        classes = _search(triangle, method, limits, show, listed)
    except WrongMember as fault:
        note(f"sumgolf: {fault}")
        return Exit.WRONG
    if not (listed and as_json):
        record = _record(triangle, method, classes)
        emit(json_line(record) if as_json else _counts(triangle, classes))
    return Exit.DONE


def _search(
    triangle: Triangle, method: str, limits: Limits, show: Callable[..., int], listed: bool
) -> int:
    """Count the classes, showing what is wanted on the way."""
    if method not in METHODS:
        with open_engine(method) as engine:
            return show(verified_members(engine, triangle, limits))
    scrolling = listed and sys.stdout.isatty()  # the drawings show the progress themselves
    with nullcontext() if scrolling else progress(method) as report:
        effort = Effort(limits, report)
        if method == "counting":
            return count_classes(triangle, method, effort)
        return show(members(triangle, method, effort))


def _warn_if_slow(triangle: Triangle, method: str, drawn: bool, limits: Limits) -> None:
    if method == "counting":
        return
    like, slowdown = (method, 1) if method in METHODS else ("algebraic", _MODEL_SLOWDOWN)
    seconds = expected_seconds(triangle.shape, like, slowdown=slowdown)
    if min(seconds, limits.seconds) >= HOUR:
        fastest = fastest_method(triangle.shape, listing=drawn)
        advice = "--method counting only counts, far sooner"
        if fastest != method:
            advice = f"Python's --method {fastest} is the fastest"
        note(f"sumgolf: {method} may take {_long_time(seconds)} on this triangle; {advice}")


def _record(triangle: Triangle, method: str, classes: int | None) -> dict[str, object]:
    """A run's JSON keys. A run that did not finish has no counts."""
    solutions = None if classes is None else classes * triangle.shape.class_size
    return {
        "sides": triangle.sides,
        "first": triangle.first,
        "method": method,
        "solutions": solutions,
        "classes": classes,
    }


def _show(
    triangle: Triangle,
    method: str,
    listed: bool,
    svg: Path | None,
    as_json: bool,
    members: Iterable[Arrangement],
) -> int:
    """Show members as they come, and count them. If the search is cut short, what came is kept."""
    found, classes = 0, None
    sheet: list[Arrangement] = []
    if listed and as_json:
        sys.stdout.write('{"arrangements": [')
    try:
        for found, slots in enumerate(members, 1):
            if svg and found <= MAX_ON_SHEET:
                sheet.append(slots)
            if listed and as_json:
                print(", " * (found > 1) + str(list(slots)), end="", flush=True)
            elif listed:
                side_sum = triangle.shape.side_sum(slots)
                emit(f"Class {found}, side sum {side_sum}\n{text_drawing(triangle, slots)}\n")
        classes = found
    finally:
        if listed and as_json:
            emit("], " + json_line(_record(triangle, method, classes)).removeprefix("{"))
        if svg and (sheet or classes is not None):
            _write_sheet(svg, triangle, sheet, classes)
    return found


def _check_sheet_path(path: Path) -> None:
    """Raise now, not after the search, if a sheet cannot be written there."""
    if path == Path("-"):
        raise InputError("--svg needs the name of a file, since the counts go to stdout")
    try:
        if not path.exists() and not path.is_symlink():
            path.touch()
            path.unlink()
        elif path.is_file() or path.is_dir():
            path.open("a").close()
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", str(path)) from None


def _long_time(seconds: int) -> str:
    """An hour or more, as roughly as a forecast deserves."""
    units = ("centuries", 24 * 365 * 200), ("years", 24 * 365 * 2), ("days", 48)
    return next((name for name, hours in units if seconds >= hours * HOUR), "hours")


def _write_sheet(
    path: Path, triangle: Triangle, sheet: list[Arrangement], classes: int | None
) -> None:
    numbers, sides = triangle.numbers, ",".join(map(str, triangle.sides))
    counts = "unfinished" if classes is None else _counts(triangle, classes)
    title = f"{numbers[0]} to {numbers[-1]} on sides {sides}: {counts}"
    if len(sheet) != classes:
        title += f", the first {len(sheet)} drawn"
        note(f"sumgolf: {path} holds only the first {len(sheet)} classes found")
    with saved(path) as file:
        file.writelines(f"{line}\n".encode() for line in svg_sheet(triangle, sheet, title))


def _counts(triangle: Triangle, classes: int) -> str:
    solutions = classes * triangle.shape.class_size
    return f"{solutions} solution{'s' * (solutions != 1)} in {classes} class{'es' * (classes != 1)}"


def _compare_methods(triangle: Triangle, limits: Limits, as_json: bool) -> Exit:
    """Print each method's counts, candidates and CPU time, and its speed-up over the first."""
    import_module("sumgolf.triangle.counting")  # loading numpy is no part of a method's time
    rows, first = [], None
    for method in METHODS:
        rows.append(row := _timing(triangle, method, limits))
        first = first or row["seconds"]
        row["speedup"] = first / row["seconds"] if row["seconds"] else None
        if as_json:
            emit(json_line(row))
    if not as_json:
        emit(table(["method", *_COLUMNS], ([row["method"], *_figures(row)] for row in rows)))
    if len({row["classes"] for row in rows} - {None}) > 1:
        note("sumgolf: the methods disagree")
        return Exit.WRONG
    return Exit.UNFINISHED if any(row["status"] == "unfinished" for row in rows) else Exit.DONE


def _timing(triangle: Triangle, method: str, limits: Limits) -> dict[str, Any]:
    """The record of one method's run, which is skipped if it would hold up the others for hours."""
    seconds = expected_seconds(triangle.shape, method) if method in LISTING_METHODS else 0
    row = _record(triangle, method, None) | {"status": "done", "candidates": None, "seconds": None}
    if seconds >= HOUR:
        note(f"sumgolf: {method} is skipped, since it may take {_long_time(seconds)}")
        return row | {"status": "skipped"}
    try:
        with progress(method) as report:
            effort, start = Effort(limits, report), thread_time()
            row |= _record(triangle, method, count_classes(triangle, method, effort))
            return row | {"candidates": effort.candidates, "seconds": thread_time() - start}
    except LimitExceeded as error:
        note(f"sumgolf: {method}: {error}")
        return row | {"status": "unfinished"}


def _figures(row: dict[str, object]) -> list[str]:
    return ["-" if row[key] is None else format(row[key], form) for key, form in _COLUMNS.items()]
