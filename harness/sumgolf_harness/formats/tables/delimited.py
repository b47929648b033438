"""The rows of CSV, TSV and plain text, such that one stray quote spoils one row and no more."""

import ast
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf.limits import MAX_LINE_BYTES
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line
from sumgolf_harness.formats.numerals import is_blank, is_hand, join_hand, quote, uncommented
from sumgolf_harness.formats.rows import Answer, OnNote, Record, Records
from sumgolf_harness.formats.tables.columns import Columns
from sumgolf_harness.formats.tables.nested import DECODER, answer_in

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_BYTES))

NO_DELIMITER = "\0"

_PROTECTED = re.compile(r"""'( *[-+=@\t\r].*)|="(.*)\"""", re.DOTALL)
_ITEM = re.compile(  # NumPy prints an array with no commas between its items
    r"""('(?:[^'\\]|\\.?)*+'?|"(?:[^"\\]|\\.?)*+"?|\})(\s++(?=['"{]))?"""
)
_LABEL = re.compile(r'"?(#(?: ?[0-9]+)?)"?(?:[,;\t]|$)')


class Table(NamedTuple):
    """The last line above the rows, and its names. Without columns, each line below is a hand."""

    line: int
    delimiter: str = NO_DELIMITER
    names: Sequence[str] = ()
    columns: Columns | None = None


def read_delimited(lines: Iterable[Line], table: Table, note: OnNote) -> Records:
    """A record for each row, passing over empty rows, comments and a repeated header."""
    rows = (line for line in lines if line[0] > table.line)
    if table.columns is None:
        yield from _hands(rows)
        return
    names = [name.strip() for name in table.names] if "rules" in table.names else []
    for (line, text), cells in _read_cells(rows, table.delimiter):
        try:
            if isinstance(cells, InputError):
                raise cells
            if _is_comment(text, cells, table.columns):
                if any(
                    is_hand(_cell(cells, index).lstrip("# ")) for index in table.columns.numbers
                ):
                    note(f"line {line}, {quote(text)}, is taken for a comment")
            elif not _is_filler(cells, table.columns, table.names):
                record = _record(cells, table.columns, table)
                if names:
                    row = dict(zip(names, cells, strict=False))
                    record = record._replace(stamp=(row.get("rules", ""), row.get("format", "")))
                yield line, record
        except InputError as error:
            yield line, error


def label_of(text: str) -> str:
    """The first cell, if it only looks like a comment: `#1` or `# 1` for a row, `#` above those."""
    label = _LABEL.match(text)
    return label[1] if label else ""


def unprotected(cell: str) -> str:
    """A cell's text, without what keeps a spreadsheet from running it: `'-2+3` or `="-2+3"`."""
    text = cell.strip()
    protected = _PROTECTED.fullmatch(text)
    return protected[1] or protected[2] if protected else text


def split_line(text: str, delimiter: str) -> list[str]:
    """The cells of one line. A quote left open keeps the line's ending."""
    if '"' not in text:
        return text.split(delimiter)
    return next(csv.reader([text + "\n"], delimiter=delimiter, skipinitialspace=True))


def _read_cells(
    lines: Iterable[Line], delimiter: str
) -> Iterator[tuple[Line, list[str] | InputError]]:
    """The cells of each row, with the line on which it starts."""
    rest = iter(lines)
    line = next(rest, None)
    while line is not None:
        cells, taken = _one_line(line[1], delimiter), list[Line]()
        if isinstance(cells, InputError) and line[1] != OVERLONG:
            try:
                texts = chain([line[1] + "\n"], _continuation(rest, taken))
                reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
                cells, taken = next(reader), []
            except csv.Error:
                pass  # the quote was a stray one: the lines that it swallowed are rows of their own
        yield line, cells
        for swallowed in taken[:-1]:
            yield swallowed, _one_line(swallowed[1], delimiter)
        line = taken[-1] if taken else next(rest, None)


def _one_line(text: str, delimiter: str) -> list[str] | InputError:
    if text == OVERLONG:
        return InputError(OVERLONG_CAUSE)
    cells = split_line(text, delimiter)
    if cells[-1].endswith("\n"):
        return InputError("a quote opens here and is not closed within the limit of a line")
    return cells


def _continuation(lines: Iterator[Line], taken: list[Line]) -> Iterator[str]:
    """The further lines of a quoted cell, up to the size limit, each noted in `taken`."""
    size = 0
    for line in lines:
        taken.append(line)
        size += len(line[1]) + 1
        if size > MAX_LINE_BYTES or line[1] == OVERLONG:
            return
        yield line[1] + "\n"


def _hands(lines: Iterable[Line]) -> Records:
    for line, text in lines:
        if text == OVERLONG:
            yield line, InputError(OVERLONG_CAUSE)
        elif not is_blank(hand := uncommented(text)):
            yield line, Record(hand)


def _is_comment(text: str, cells: list[str], columns: Columns) -> bool:
    """Whether a line is a comment. Quoted text is data, and so is whatever stands beside a hand."""
    text = text.lstrip(" ")
    if not text.startswith("#") or not columns.numbers or uncommented(text):
        return False
    if 0 not in (*columns.numbers, columns.target):
        first = cells[0].strip()
        if is_hand(_cell(cells, columns.numbers[0])) or (
            label_of(first) == first and any(cells[1:])
        ):
            return False
    return text.startswith("# ") or not "".join(cells[1:]).strip()


def _is_filler(cells: list[str], columns: Columns, header: Sequence[str]) -> bool:
    if not columns.numbers:  # an answer may say anything, and alone in its row may be empty
        return len(header) > 1 and not "".join(cells).strip()
    return cells == header or is_blank("".join(cells))


def _record(cells: list[str], columns: Columns, table: Table) -> Record:
    width = len(table.names)
    if width and "".join(cells[width:]).strip():
        raise InputError(
            f"the row has {len(cells)} cells and the header {width}: "
            f"put quotes around a cell that holds {table.delimiter!r}"
        )
    hand = [_cell(cells, index) for index in columns.numbers]
    return Record(
        hand[0] if len(hand) == 1 else join_hand(hand),
        None if columns.target is None else _target(_cell(cells, columns.target), table.delimiter),
        None if columns.answer is None else _answer(_cell(cells, columns.answer)),
        {name: _cell(cells, index) for name, index in columns.kept},
    )


def _answer(cell: str) -> Answer:
    """A cell's text, or the chat or samples in it, as JSON or as pandas writes a list or array."""
    if cell.startswith(('["', '[{"', "['", "[{'")):
        parted = _ITEM.sub(lambda item: item[1] + "," * bool(item[2]), cell)
        for decode in DECODER.decode, ast.literal_eval:
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                return answer_in(decode(parted))
    return cell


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
