"""The rows of CSV, TSV and plain text, once their layout is known."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sumgolf.errors import InputError
from sumgolf_harness.formats.cells import read_cells, unprotected
from sumgolf_harness.formats.columns import Columns
from sumgolf_harness.formats.layout import Layout
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line
from sumgolf_harness.formats.numerals import is_blank, join_hand, quote, uncommented
from sumgolf_harness.formats.rows import Numbered, Record


def read_delimited(lines: Iterable[Line], layout: Layout) -> Iterator[Numbered]:
    """A record for each row, passing over empty rows, comments and a repeated header."""
    rows = (line for line in lines if line[0] >= layout.start)
    if layout.columns is None:
        yield from _hands(rows)
        return
    for line, cells in read_cells(rows, layout.delimiter):
        try:
            if isinstance(cells, InputError):
                raise cells
            if not _is_filler(cells, layout.columns, layout.header):
                yield line, _record(cells, layout.columns, layout)
        except InputError as error:
            yield line, error


def _hands(lines: Iterable[Line]) -> Iterator[Numbered]:
    for line, text in lines:
        if text == OVERLONG:
            yield line, InputError(OVERLONG_CAUSE)
        elif not is_blank(hand := uncommented(text)):
            yield line, Record(hand)


def _is_filler(cells: list[str], columns: Columns, header: Sequence[str]) -> bool:
    """A row that starts with a label such as `#1` or `# 1` is no comment."""
    first = cells[0].strip()
    is_label = first[2:].isdigit() and 0 not in (*columns.numbers, columns.target)
    if (first.startswith("# ") and not is_label) or not "".join(cells[1:]).strip():
        return is_blank(uncommented(first)) or cells == header
    return cells == header or is_blank("".join(cells))


def _record(cells: list[str], columns: Columns, layout: Layout) -> Record:
    width = len(layout.header)
    if width and "".join(cells[width:]).strip():
        raise InputError(
            f"the row has {len(cells)} cells and the header {width}: "
            f"put quotes around a cell that holds {layout.delimiter!r}"
        )
    hand = [_cell(cells, index) for index in columns.numbers]
    return Record(
        hand[0] if len(hand) == 1 else join_hand(hand),
        None if columns.target is None else _target(_cell(cells, columns.target), layout.delimiter),
        None if columns.answer is None else _cell(cells, columns.answer),
        columns.remarks,
    )


def _cell(cells: list[str], index: int) -> str:
    return unprotected(cells[index]) if index < len(cells) else ""


def _target(text: str, delimiter: str) -> str:
    """The target with a decimal point, where the spreadsheet wrote a decimal comma."""
    if text.isdigit():
        return text
    marks = "[.,]" if delimiter == ";" else ","
    if re.fullmatch(rf"[-+]?[1-9][0-9]{{0,2}}{marks}[0-9]{{3}}", text):
        raise InputError(
            f"the target {quote(text)} may be thousands or a decimal: "
            "write an integer without a separator, or a fraction"
        )
    return text.replace(",", ".") if re.fullmatch(r"[-+−]?[0-9]+,[0-9]+", text) else text
