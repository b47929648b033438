"""How `sumgolf triangle` shows what it finds: a summary, a list, a sheet."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf.triangle import Arrangement, Triangle
from sumgolf_harness.cli.output import emit, json_line, note
from sumgolf_harness.formats.drawing import svg_sheet, text_drawing

HOUR = 3600
MAX_ON_SHEET = 20_000


class Wanted(NamedTuple):
    """What the user asks to see."""

    listed: bool
    svg: Path | None
    as_json: bool


def record(triangle: Triangle, method: str, classes: int | None) -> dict[str, object]:
    """A run's JSON keys. A run that did not finish has no counts."""
    solutions = None if classes is None else classes * triangle.shape.class_size
    return {
        "sides": triangle.sides,
        "first": triangle.first,
        "method": method,
        "solutions": solutions,
        "classes": classes,
    }


def summarise(triangle: Triangle, method: str, classes: int, as_json: bool) -> None:
    """Print the counts."""
    emit(json_line(record(triangle, method, classes)) if as_json else _counts(triangle, classes))


def show(triangle: Triangle, method: str, members: Iterable[Arrangement], wanted: Wanted) -> int:
    """Show members as they come, and count them. If the search is cut short, what came is kept."""
    listed, svg, as_json = wanted
    found, classes = 0, None
    sheet: list[Arrangement] = []
    if listed and as_json:
        sys.stdout.write('{"arrangements": [')
    try:
        for found, slots in enumerate(members, 1):
            if svg and found <= MAX_ON_SHEET:
                sheet.append(slots)
            if listed:
                _list(triangle, found, slots, as_json)
        classes = found
    finally:
        if listed and as_json:
            emit("], " + json_line(record(triangle, method, classes)).removeprefix("{"))
        if svg and (sheet or classes is not None):
            _write_sheet(svg, triangle, sheet, classes)
    return found


def check_sheet_path(path: Path) -> None:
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


def long_time(seconds: int) -> str:
    """An hour or more, as roughly as a forecast deserves."""
    units = ("centuries", 24 * 365 * 200), ("years", 24 * 365 * 2), ("days", 48)
    return next((name for name, hours in units if seconds >= hours * HOUR), "hours")


def _list(triangle: Triangle, index: int, slots: Arrangement, as_json: bool) -> None:
    if as_json:
        print(", " * (index > 1) + str(list(slots)), end="", flush=True)
    else:
        side_sum = triangle.shape.side_sum(slots)
        emit(f"Class {index}, side sum {side_sum}\n{text_drawing(triangle, slots)}\n")


def _write_sheet(
    path: Path, triangle: Triangle, sheet: list[Arrangement], classes: int | None
) -> None:
    numbers, sides = triangle.numbers, ",".join(map(str, triangle.sides))
    counts = "unfinished" if classes is None else _counts(triangle, classes)
    title = f"{numbers[0]} to {numbers[-1]} on sides {sides}: {counts}"
    if len(sheet) != classes:
        title += f", the first {len(sheet)} drawn"
        note(f"sumgolf: {path} holds only the first {len(sheet)} classes found")
    with path.open("w", encoding="ascii") as file:
        file.writelines(f"{line}\n" for line in svg_sheet(triangle, sheet, title))


def _counts(triangle: Triangle, classes: int) -> str:
    solutions = classes * triangle.shape.class_size
    return f"{solutions} solution{'s' * (solutions != 1)} in {classes} class{'es' * (classes != 1)}"
