"""How a table is laid out, judged from its first lines."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf_harness.formats.cells import DELIMITERS, split_line
from sumgolf_harness.formats.columns import Columns, named_columns, roles_named
from sumgolf_harness.formats.lines import Line
from sumgolf_harness.formats.numerals import is_hand, is_several, quote, uncommented, words
from sumgolf_harness.formats.rows import ReadOptions


class Layout(NamedTuple):
    """Where the rows start and what is in them. Without columns, each line is one hand."""

    start: int
    columns: Columns | None = None
    delimiter: str = ","
    header: Sequence[str] = ()
    guess: str = ""


class _Header(NamedTuple):
    """A line read as a header. Of two, the greater is the likelier."""

    roles: int
    width: int
    delimiter: str


def is_data(text: str) -> bool:
    """Whether a line is a row, even a faulty one, rather than a title or a header."""
    code = uncommented(text)
    found = words(code)
    numbers = sum(map(is_hand, found))
    if numbers >= 2 and 2 * numbers + is_hand(found[0]) > len(found):
        return True
    if _has_digit(code) and not any(map(str.isalpha, code)):
        return True
    return any(_hand_cells(split_line(text, mark)) for mark in DELIMITERS if mark in text)


def has_header(head: Sequence[Line], reading: ReadOptions) -> bool:
    """Whether a line above the rows names a column of numbers."""
    return _named_header(head, reading) is not None


def find_layout(head: Sequence[Line], file: str, reading: ReadOptions) -> Layout:
    """The layout of a table that starts with these lines, none of them blank or a comment."""
    named = _named_header(head, reading)
    below = [line for line in head if named is None or line[0] > named[0]]
    titles = list(takewhile(lambda line: not is_data(line[1]), below))
    rows = below[len(titles) :]
    unnamed = titles[-1] if titles and rows and _fits(titles[-1][1], rows[0][1], reading) else None
    header = named if named and _as_header(named[1], reading).width > 1 else unnamed
    line, text = header or named or (rows or head)[0]
    try:
        if header:
            delimiter = _as_header(text, reading).delimiter
            names = split_line(text, delimiter)
            first_row = split_line(rows[0][1], delimiter) if rows else []
            return Layout(line + 1, named_columns(names, first_row, reading), delimiter, names)
        if named:  # one column, so each line below it is a hand
            return _without_header(line + 1, rows[0][1] if rows else "", reading)
        if rows:
            return _indexed(rows, reading) or _titled(_without_header(line, text, reading), titles)
        raise InputError(
            f"expected a count, a hand, or a header with a numbers column; found {quote(text)} "
            "(--numbers-field names a column)"
        )
    except InputError as error:
        raise error.at(file, line) from None


def _named_header(head: Sequence[Line], reading: ReadOptions) -> Line | None:
    """The line above the first plain hand that best names the columns, if any does."""
    above = takewhile(lambda line: len(words(line[1])) < 2 or not is_hand(line[1]), head)
    candidates = [line for line in above if not (_has_digit(line[1]) and is_data(line[1]))]
    best = max(candidates, key=lambda line: _as_header(line[1], reading)[:2], default=None)
    return best if best and _as_header(best[1], reading).roles else None


def _as_header(text: str, reading: ReadOptions) -> _Header:
    return max(
        _Header(roles_named(cells, reading), len(_filled(cells)), mark)
        for mark in DELIMITERS
        for cells in [split_line(text, mark)]
    )


def _fits(text: str, row: str, reading: ReadOptions) -> bool:
    """Whether a line has a cell for each of a row's, and so is a header of unknown names."""
    header = _as_header(text, reading)
    return header.width >= len(_filled(split_line(row, header.delimiter))) > 1


def _indexed(rows: Sequence[Line], reading: ReadOptions) -> Layout | None:
    """The layout in which pandas saves a plain table: columns and rows numbered from 0."""
    line, text = rows[0]
    names = text.split(",")
    if names != ["", *map(str, range(len(names) - 1))] or not rows[-1][1][:1].isdigit():
        return None
    spread = ",".join(map(str, range(2, len(names) + 1)))
    reading = reading._replace(numbers_field=reading.numbers_field or spread)
    return Layout(line + 1, named_columns([""] * len(names), (), reading), ",", names)


def _titled(layout: Layout, titles: Sequence[Line]) -> Layout:
    """Without a header, a title could be a row gone wrong, so it is named."""
    skipped = [f"line {line}, {quote(text)}, is taken for a title" for line, text in titles]
    return layout._replace(guess="; ".join(filter(None, [*skipped, layout.guess])))


def _without_header(start: int, row: str, reading: ReadOptions) -> Layout:
    """One hand a line, unless the first row has a hand in one cell and more in others."""
    delimiter = next((mark for mark in DELIMITERS if len(split_line(row, mark)) > 1), ",")
    cells = split_line(uncommented(row), delimiter)
    guess = ""
    hand = None if reading.target == "last" and is_hand(row) else _hand_column(cells)
    if hand is not None and reading.numbers_field is None:
        reading = reading._replace(numbers_field=str(hand + 1))
        guess = f"no header, so column {hand + 1} is read as the numbers"
        if reading.target is None and not reading.target_field:
            if _filled(cells)[-1] == hand + 1 and is_hand(cells[hand + 1]):
                reading = reading._replace(target_field=str(hand + 2))
                guess += " and the next as the target"
            else:
                guess += "; --target-field N names a column of targets"
    if not (reading.numbers_field or reading.target_field or reading.with_answers):
        return Layout(start)
    return Layout(start, named_columns([""] * len(cells), (), reading), delimiter, guess=guess)


def _hand_column(cells: Sequence[str]) -> int | None:
    """The one cell among several that holds a hand, if it holds most of the row's numbers."""
    hands = _hand_cells(cells)
    if len(hands) != 1 or len(_filled(cells)) < 2:
        return None
    return hands[0] if len(words(cells[hands[0]])) >= sum(map(is_hand, cells)) else None


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _filled(cells: Sequence[str]) -> list[int]:
    return [index for index, cell in enumerate(cells) if cell.strip()]


def _hand_cells(cells: Sequence[str]) -> list[int]:
    return [index for index, cell in enumerate(cells) if is_several(cell)]
