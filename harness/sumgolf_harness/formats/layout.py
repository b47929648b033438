"""How a table is laid out, judged from its first lines."""

from collections.abc import Sequence
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf_harness.formats.cells import DELIMITERS, split_line
from sumgolf_harness.formats.columns import Columns, named_columns, roles_named
from sumgolf_harness.formats.lines import Line
from sumgolf_harness.formats.numerals import is_hand, quote, words
from sumgolf_harness.formats.rows import Reading


class Layout(NamedTuple):
    """Where the rows start and what is in them. Without columns, each line is one hand."""

    start: int
    columns: Columns | None = None
    delimiter: str = ","
    header: Sequence[str] = ()
    guess: str = ""


def is_data(text: str) -> bool:
    """Whether a line is a row, even a faulty one, rather than a title or a header."""
    found = words(text.partition("#")[0])
    numbers = sum(map(is_hand, found))
    if numbers >= 2 and 2 * numbers + is_hand(found[0]) > len(found):
        return True
    return any(_hand_cells(split_line(text, mark)) for mark in DELIMITERS if mark in text)


def has_header(head: Sequence[Line], reading: Reading) -> bool:
    """Whether a line above the first row names a column of numbers."""
    return any(_as_header(text, reading)[0] for _, text in _above_data(head))


def find_layout(head: Sequence[Line], file: str, reading: Reading) -> Layout:
    """The layout of a table that starts with these lines, none of them blank or a comment."""
    above = _above_data(head)
    line = head[0][0]
    try:
        if above:
            line, text = max(above, key=lambda line: _as_header(line[1], reading)[:2])
            roles, width, delimiter = _as_header(text, reading)
            if width > 1 and (roles or _fits(text, head[len(above) :], delimiter)):
                header = split_line(text, delimiter)
                return Layout(line + 1, named_columns(header, reading), delimiter, header)
        rows = head[len(above) :] or [row for row in head if is_hand(row[1])]
        if rows:
            line = rows[0][0]
            return _without_header(rows[0], [row for row in head if row[0] < line], reading)
        if has_header(head, reading):
            return Layout(line + 1)
        raise InputError(
            f"expected a count, a hand, or a header with a numbers column; found {quote(text)} "
            "(--numbers-field names a column)"
        )
    except InputError as error:
        raise error.at(file, line) from None


def _above_data(head: Sequence[Line]) -> Sequence[Line]:
    return head[: next((index for index, line in enumerate(head) if is_data(line[1])), len(head))]


def _as_header(text: str, reading: Reading) -> tuple[int, int, str]:
    """The best reading of a line as a header: the roles it names, its width, its delimiter."""
    return max(
        (roles_named(cells, reading), len(_filled(cells)), mark)
        for mark in DELIMITERS
        for cells in [split_line(text, mark)]
    )


def _fits(header: str, rows: Sequence[Line], delimiter: str) -> bool:
    """Whether a line has as many cells as the first row, and so is a header of unknown names."""
    width = len(_filled(split_line(header, delimiter)))
    return bool(rows) and width >= len(_filled(split_line(rows[0][1], delimiter))) > 1


def _without_header(first: Line, titles: Sequence[Line], reading: Reading) -> Layout:
    """One hand a line, unless the first row has a hand in one cell and more in others."""
    line, text = first
    skipped = [quote(title) for _, title in titles if not _as_header(title, reading)[0]]
    guess = f"skipped the title {', '.join(skipped)}" if skipped else ""
    delimiter = next((mark for mark in DELIMITERS if len(split_line(text, mark)) > 1), ",")
    cells = split_line(text.partition("#")[0], delimiter)
    hands, filled = _hand_cells(cells), _filled(cells)
    if reading.numbers_field is None and len(hands) == 1 and len(filled) > 1:
        reading = reading._replace(numbers_field=str(hands[0] + 1))
        guess = f"no header, so column {hands[0] + 1} is read as the numbers"
        if filled == [hands[0], hands[0] + 1] and not (
            reading.target_field or reading.with_answers
        ):
            reading = reading._replace(target_field=str(hands[0] + 2))
            guess += " and the next as the target"
    if not (reading.numbers_field or reading.target_field or reading.with_answers):
        return Layout(line, guess=guess)
    return Layout(line, named_columns([""] * len(cells), reading), delimiter, guess=guess)


def _filled(cells: Sequence[str]) -> list[int]:
    return [index for index, cell in enumerate(cells) if cell.strip()]


def _hand_cells(cells: Sequence[str]) -> list[int]:
    return [index for index, cell in enumerate(cells) if len(words(cell)) > 1 and is_hand(cell)]
