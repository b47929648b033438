"""Puzzles, rows and shares as text."""

import csv
import io
from collections.abc import Iterable

from sumgolf.game.puzzle import Puzzle

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def contest_text(puzzles: Iterable[Puzzle]) -> str:
    """Puzzles as a clean contest file."""
    return "".join(
        f"{len(numbers)}\n{' '.join(map(str, numbers))}\n{target}\n" for numbers, target in puzzles
    )


def protected(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def csv_line(cells: Iterable[str | int]) -> str:
    """One CSV row, whose text stays text."""
    line = io.StringIO()
    csv.writer(line).writerow(protected(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue().removesuffix("\r\n")


def percent(part: int, whole: int, places: int = 2) -> str:
    """A share, with as many more places as it takes for only none to be 0% and only all 100%."""
    while True:
        full = 100 * 10**places
        rounded = (2 * part * full + whole) // (2 * whole)
        if rounded not in (0, full) or part in (0, whole):
            units, decimals = divmod(rounded, 10**places)
            return f"{units}.{decimals:0{places}}%" if places else f"{units}%"
        places += 1
