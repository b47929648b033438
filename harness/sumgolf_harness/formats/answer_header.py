"""Whether a file of answers is a table, and how it is laid out, judged from its first lines."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from sumgolf_harness.formats.cells import DELIMITERS, split_line
from sumgolf_harness.formats.columns import names_answers, position_of
from sumgolf_harness.formats.lines import Line
from sumgolf_harness.formats.rows import Teller

_ANSWER_LIKE = re.compile(r"[0-9)] ?[+*×÷=] ?[0-9(]|[0-9] ?/ ?\(|\b(?:impossible|unknown)\b", re.I)
_NAME = re.compile(r"[^\W\d][^/]{0,39}")


class Header(NamedTuple):
    """The line on which a table's rows start, how their cells are parted, and their names."""

    start: int
    delimiter: str
    names: Sequence[str]


def find_header(head: Sequence[Line], field: str | None, tell: Teller) -> Header | None:
    """The table's header, or None if no line names a column and no field says there is one."""
    return _named_header(head, field) or (_first_line(head, field, tell) if field else None)


def _named_header(head: Sequence[Line], field: str | None) -> Header | None:
    """The fullest line that names the answers' column, above any cell of several lines."""
    above = takewhile(lambda line: line[1].count('"') % 2 == 0, head)
    named = [
        Header(line + 1, mark, names)
        for line, text in above
        for mark in DELIMITERS
        if not _ANSWER_LIKE.search(text) and names_answers(names := split_line(text, mark), field)
    ]
    return max(
        named, key=lambda header: (sum(map(bool, header.names)), len(header.names)), default=None
    )


def _first_line(head: Sequence[Line], field: str, tell: Teller) -> Header:
    """For a column given by position, the first line: a header if it has a name in that place."""
    text = head[0][1] if head else ""

    def regularity(mark: str) -> tuple[int, int]:
        widths = [len(split_line(line, mark)) for _, line in head]
        return widths.count(widths[0]), -text.index(mark)

    delimiter = max((mark for mark in DELIMITERS if mark in text), key=regularity, default=",")
    cells = split_line(text, delimiter)
    in_place = [cells[index] for index in position_of(cells, field)]
    if all(_NAME.fullmatch(cell.strip()) and not _ANSWER_LIKE.search(cell) for cell in in_place):
        if in_place:
            tell("line 1 is taken for a header")
        return Header(2, delimiter, cells)
    return Header(1, delimiter, [""] * len(cells))
