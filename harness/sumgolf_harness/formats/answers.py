"""A file of answers, read in step with its puzzles."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from sumgolf.errors import InputError
from sumgolf_harness.formats.cells import DELIMITERS, read_cells, split_line, unprotected
from sumgolf_harness.formats.columns import ANSWER
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line, display_name, read_lines
from sumgolf_harness.formats.rows import RowOrError

Entry: TypeAlias = tuple[int, str | InputError]
"""A line's number, with its answer or with why it holds none."""

_MOST_TITLE_LINES = 10
_NAMES_ONLY = re.compile(r"""[A-Za-z_#"\t;,| -][\w#"\t;,|. -]*""")
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_JSON_DOCUMENT = re.compile(r'\s*+(?:[\[{]\s*|\[\s*+\{\s*".*)')


class _Header(NamedTuple):
    delimiter: str
    width: int
    column: int


def with_answers_from(
    path: str, rows: Iterator[RowOrError], field: str | None
) -> Iterator[RowOrError]:
    """Each row with the answer in the same place. Raises if either runs out first."""
    file, entries, paired = display_name(path), _entries(path, field), 0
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


def _entries(path: str, field: str | None) -> Iterator[Entry]:
    """The answers of a table with a header, or else of each line."""
    file, lines = display_name(path), read_lines(path)
    names = [field.strip().casefold()] if field else ANSWER
    is_sheet = path.lower().endswith((".csv", ".tsv"))
    head = list(islice(lines, 1 + _MOST_TITLE_LINES * is_sheet))
    for skipped, (_, text) in enumerate(head, 1):
        if header := _as_header(text, names):
            rows = chain(head[skipped:], lines)
            return _column(rows, header) if header.width > 1 else _by_line(rows, names)
    first = head[0][1] if head else ""
    if _JSON_DOCUMENT.fullmatch(first):
        raise InputError("answers in JSON must be one object a line", file, 1)
    if field and not _JSON_OBJECT.match(first):
        raise InputError(f"--answer-field: there is no column {field!r}", file, 1)
    return _by_line(chain(head, lines), names)


def _as_header(text: str, names: Sequence[str]) -> _Header | None:
    for delimiter in DELIMITERS if _NAMES_ONLY.fullmatch(text) else "":
        cells = [cell.strip().casefold() for cell in split_line(text, delimiter)]
        for name in names:
            if name in cells:
                return _Header(delimiter, len(cells), cells.index(name))
    return None


def _column(lines: Iterable[Line], header: _Header) -> Iterator[Entry]:
    """The answer in each row. A row with nothing in any cell is no row, as in any table."""
    delimiter, width, column = header
    for line, cells in read_cells(lines, delimiter):
        if isinstance(cells, InputError):
            yield line, cells
        elif "".join(cells[width:]).strip():
            yield line, InputError(f"the row has {len(cells)} cells and the header {width}")
        elif "".join(cells).strip():
            yield line, unprotected(cells[column] if column < len(cells) else "")


def _by_line(lines: Iterable[Line], names: Sequence[str]) -> Iterator[Entry]:
    for line, text in lines:
        if text == OVERLONG:
            yield line, InputError(OVERLONG_CAUSE)
        elif _JSON_OBJECT.match(text):
            yield line, _from_json(text, names)
        else:
            yield line, unprotected(_unquoted(text.strip()))


def _from_json(text: str, names: Sequence[str]) -> str | InputError:
    """The answer in an object. Where `solve --json` has no expression, it is the status."""
    try:
        item = json.loads(text.rstrip(" ,"), parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError):
        return InputError("this line is not valid JSON")
    item = {key.casefold(): value for key, value in item.items()}
    found = [item[name] for name in (*names, "status") if name in item]
    if not found:
        return InputError(f"found no key {names[0]!r}: give the answer's key to --answer-field")
    answer = next((value for value in found if value is not None), "")
    return answer if isinstance(answer, str) else InputError("the answer must be a string")


def _unquoted(text: str) -> str:
    """A line without the quotes that JSON or a one-column spreadsheet puts around it."""
    if len(text) < 2 or not text[0] == text[-1] == '"':
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]
