"""A file of answers, read in step with its puzzles."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sumgolf.errors import InputError
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line, display_name, read_blocks
from sumgolf_harness.formats.rows import (
    OnNote,
    ReadOptions,
    Record,
    Records,
    RowOrError,
    note_once,
)
from sumgolf_harness.formats.tables.binary import binary_format, read_parquet, sheet_blocks
from sumgolf_harness.formats.tables.columns import Columns
from sumgolf_harness.formats.tables.delimited import Table, read_delimited, unprotected
from sumgolf_harness.formats.tables.header import answer_table
from sumgolf_harness.formats.tables.json_rows import is_json, read_json

_MOST_TITLE_LINES = 10
_LATEX_AS_ESCAPE = re.compile("[\b\f]|\times|\text|\right")  # not raw: `\times` is a tab and `imes`


def with_answers_from(
    path: str,
    rows: Iterator[RowOrError],
    field: str | None,
    on_note: OnNote,
    keep: tuple[str, ...] = (),
) -> Iterator[RowOrError]:
    """Each row with the answer in the same place. Raises if either runs out first."""
    file, puzzles, answers = display_name(path), 0, 0
    options = ReadOptions(answer_field=field, answers_only=True, keep=keep)
    records = _read_answers(path, options, note_once(file, on_note))
    for puzzles, row in enumerate(rows, 1):
        line, record = next(records, (0, None))
        if record is None:
            continue
        answers = puzzles
        if isinstance(row, InputError):
            yield row
        elif isinstance(record, InputError):
            yield record.at(file, line)
        else:
            yield row._replace(
                answer=record.answer, kept={**(record.kept or {}), **(row.kept or {})}
            )
    spare = (
        count for count, (_, record) in enumerate(records, answers + 1) if not _is_empty(record)
    )
    answers = max(spare, default=answers)  # empty lines at the very end are no answers
    if answers != puzzles:
        hint = "; every line is an answer, an empty one too" if answers > puzzles else ""
        raise InputError(f"the counts differ: puzzles {puzzles}, answers {answers}{hint}", file)


def _is_empty(record: Record | InputError) -> bool:
    return isinstance(record, Record) and not record.answer


def _read_answers(path: str, options: ReadOptions, note: OnNote) -> Records:
    """The answers of a table, or else of each line."""
    binary = binary_format(path)
    if binary == "parquet":
        return read_parquet(path, options, note)
    rest = chain.from_iterable(sheet_blocks(path, None, note) if binary else read_blocks(path))
    is_sheet = bool(binary) or path.lower().endswith((".csv", ".tsv"))
    head = list(islice(rest, 1 + _MOST_TITLE_LINES * is_sheet))
    lines = chain(head, rest)
    if head and is_json(head[0][1], options):
        return read_json(lines, options, note)
    table = answer_table(head, display_name(path), options, note)
    if table or is_sheet:
        return read_delimited(lines, table or Table(0, columns=Columns((), answer=0)), note)
    return _by_line(lines, options, note)


def _by_line(lines: Iterable[Line], options: ReadOptions, note: OnNote) -> Records:
    """An answer for each line, which may be a JSON object of its own."""
    for line, text in lines:
        if text == OVERLONG:
            yield line, InputError(OVERLONG_CAUSE)
        elif text.lstrip().startswith("{") and text.strip() != "{" and is_json(text, options):
            yield from read_json([(line, text)], options, note)
        else:
            yield line, Record(answer=unprotected(_unquoted(text.strip())))


def _unquoted(text: str) -> str:
    """A line without its quotes. It is a JSON string, unless that reading would eat its LaTeX."""
    if len(text) < 2 or not text[0] == text[-1] == '"':
        return text
    try:
        decoded = str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]
    return text[1:-1] if _LATEX_AS_ESCAPE.search(decoded) else decoded
