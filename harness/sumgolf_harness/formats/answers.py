"""A file of answers, read in step with its puzzles."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TypeAlias

from sumgolf.errors import InputError
from sumgolf_harness.formats.answer_header import Header, find_header
from sumgolf_harness.formats.cells import read_cells, unprotected
from sumgolf_harness.formats.columns import answer_column
from sumgolf_harness.formats.json_rows import answer_in, decode, read_each
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line, display_name, read_lines
from sumgolf_harness.formats.rows import RowOrError, Teller, once_about

Entry: TypeAlias = tuple[int, str | InputError]
"""A line's number, with its answer or with why it holds none."""

_MOST_TITLE_LINES = 10
_NO_DELIMITER = "\0"
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_JSON_START = re.compile(r'\s*+(?:\[\s*+)?[\[{]\s*+(?:["}]|$)')
_LATEX_AS_ESCAPE = re.compile("[\b\f]|\times|\text|\right")  # not raw: `\times` is a tab and `imes`


def with_answers_from(
    path: str, rows: Iterator[RowOrError], field: str | None, on_note: Teller
) -> Iterator[RowOrError]:
    """Each row with the answer in the same place. Raises if either runs out first."""
    file, paired = display_name(path), 0
    entries = _entries(path, field, once_about(file, on_note))
    for row in rows:
        entry = next(entries, None)
        if entry is None:
            raise _mismatch(paired + 1 + sum(1 for _ in rows), paired).at(file)
        paired += 1
        line, answer = entry
        if isinstance(row, InputError):
            yield row
        elif isinstance(answer, InputError):
            yield answer.at(file, line)
        else:
            yield row._replace(answer=answer)
    filled = (count for count, (_, answer) in enumerate(entries, 1) if answer != "")
    if spare := max(filled, default=0):  # empty lines at the very end are no answers
        raise _mismatch(paired, paired + spare).at(file)


def _mismatch(puzzles: int, answers: int) -> InputError:
    hint = "; every line is an answer, an empty one too" if answers > puzzles else ""
    return InputError(f"the counts differ: puzzles {puzzles}, answers {answers}{hint}")


def _entries(path: str, field: str | None, tell: Teller) -> Iterator[Entry]:
    """The answers of a table, or else of each line."""
    file, lines = display_name(path), read_lines(path)
    is_sheet = path.lower().endswith((".csv", ".tsv"))
    head = list(islice(lines, 1 + _MOST_TITLE_LINES * is_sheet))
    first = head[0][1] if head else ""
    from_json = partial(_from_json, field=field, tell=tell)
    if _JSON_START.match(first):
        return read_each(chain(head, lines), from_json, (dict, str, type(None)))
    header = find_header(head, field, tell)
    if header is None and is_sheet:
        header = Header(1, _NO_DELIMITER, ["answer"])
    elif header is None:
        return _by_line(chain(head, lines), from_json)
    try:
        column = _chosen(header.names, field, tell)
    except InputError as error:
        raise error.at(file, max(header.start - 1, 1)) from None
    return _column(chain(head[header.start - 1 :], lines), header, column)


def _chosen(names: Sequence[str], field: str | None, tell: Teller) -> int:
    column, remarks = answer_column(tuple(names), field)
    for remark in remarks:
        tell(remark)
    return column


def _column(lines: Iterable[Line], header: Header, column: int) -> Iterator[Entry]:
    """The answer in each row. Of several cells, if none is filled, there is no row."""
    width = len(header.names)
    for line, cells in read_cells(lines, header.delimiter if width > 1 else _NO_DELIMITER):
        if isinstance(cells, InputError):
            yield line, cells
        elif "".join(cells[width:]).strip():
            yield line, InputError(f"the row has {len(cells)} cells and the header {width}")
        elif width == 1 or "".join(cells).strip():
            yield line, unprotected(cells[column] if column < len(cells) else "")


def _from_json(item: object, field: str | None, tell: Teller) -> str:
    row = item if isinstance(item, dict) else {field or "answer": item}
    return answer_in(row, _chosen(tuple(row), field, tell))


def _by_line(lines: Iterable[Line], from_json: Callable[[object], str]) -> Iterator[Entry]:
    for line, text in lines:
        try:
            if text == OVERLONG:
                raise InputError(OVERLONG_CAUSE)
            if _JSON_OBJECT.match(text):
                yield line, from_json(decode(text))
            else:
                yield line, unprotected(_unquoted(text.strip()))
        except InputError as error:
            yield line, error


def _unquoted(text: str) -> str:
    """A line without its quotes. It is a JSON string, unless that reading would eat its LaTeX."""
    if len(text) < 2 or not text[0] == text[-1] == '"':
        return text
    try:
        decoded = str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]
    return text[1:-1] if _LATEX_AS_ESCAPE.search(decoded) else decoded
