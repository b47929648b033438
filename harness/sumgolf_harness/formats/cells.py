"""Delimited lines to cells, such that one stray quote spoils one row and no more."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from sumgolf.errors import InputError
from sumgolf.limits import MAX_LINE_BYTES
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_BYTES))

DELIMITERS = "\t;,|"

_PROTECTED = re.compile(r"""'( *[-+=@\t\r].*)|="(.*)\"""", re.DOTALL)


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


def read_cells(
    lines: Iterable[Line], delimiter: str
) -> Iterator[tuple[int, list[str] | InputError]]:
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
        yield line[0], cells
        for number, text in taken[:-1]:
            yield number, _one_line(text, delimiter)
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
