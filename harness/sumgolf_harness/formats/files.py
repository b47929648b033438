"""Any file of puzzles: tell its format, and hand it to the reader for that."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle
from sumgolf_harness.formats.contest import read_contest
from sumgolf_harness.formats.delimited import read_delimited
from sumgolf_harness.formats.json_rows import is_json, read_json
from sumgolf_harness.formats.layout import find_layout, has_header, is_data
from sumgolf_harness.formats.lines import (
    OVERLONG,
    OVERLONG_CAUSE,
    Line,
    display_name,
    read_blocks,
)
from sumgolf_harness.formats.numerals import is_blank, is_hand, uncommented, words
from sumgolf_harness.formats.rows import EMPTY, Format, ReadOptions, Row, RowOrError, rows_of

_EXTENSIONS: dict[str, Format] = {
    "in": "contest",
    "csv": "csv",
    "tsv": "tsv",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
}
_HEAD_LINES = 30
_LABELLED = re.compile(r'"?# ?[0-9]+"?[,;\t]')
_DELIMITER_HINT = re.compile(r"\W*sep=.\W*")


def read_file(
    path: str,
    reading: ReadOptions,
    on_note: Callable[[str], None] = lambda note: None,
    on_wait: Callable[[], None] = lambda: None,
) -> Iterator[RowOrError]:
    """The rows of a file, or of stdin for `-`, as they arrive.

    `on_note` hears what had to be assumed, and `on_wait` runs whenever the input pauses.
    """
    file = display_name(path)
    blocks = read_blocks(path, on_wait)
    seen, head = _read_head(blocks, reading)
    lines = chain(seen, chain.from_iterable(blocks))
    if not head:
        on_note(f"{file}: {EMPTY}")
        return
    kind = reading.format or _format(path, head, reading)
    if kind == "contest":
        yield from _contest_rows(read_contest(lines, file), file, reading)
    elif kind == "jsonl":
        yield from rows_of(read_json(lines, reading), file, reading, on_note)
    elif head[0][1] == OVERLONG:
        raise InputError(OVERLONG_CAUSE, file, head[0][0])
    else:
        layout = find_layout(head, file, reading)
        if layout.guess:
            on_note(f"{file}: {layout.guess}")
        yield from rows_of(read_delimited(lines, layout), file, reading, on_note)


def _read_head(blocks: Iterator[list[Line]], reading: ReadOptions) -> tuple[list[Line], list[Line]]:
    """The lines read to tell the format, and the first of them that say something.

    It waits for no more input than it needs, so that a pipe gets each answer in time.
    """
    seen: list[Line] = []
    head: list[Line] = []
    for block in blocks:
        for index, line in enumerate(block):
            if len(head) == _HEAD_LINES:
                return seen + block[index:], head
            if _says_something(line[1], reading) or (
                _LABELLED.match(line[1]) and has_header(head, reading)
            ):
                head.append(line)
            if head:
                seen.append(line)
        if has_header(head[:-1], reading) or any(
            _is_lone(text) or is_json(text) or is_data(text) for _, text in head
        ):
            break
    return seen, head


def _says_something(text: str, reading: ReadOptions) -> bool:
    """Whether a line is more than a comment. A header may start with a column named `#`."""
    if re.match(r'"?#"?[,;\t]', text) and has_header([(0, text)], reading):
        return True
    return not is_blank(uncommented(text)) and not _DELIMITER_HINT.fullmatch(text)


def _is_lone(text: str) -> bool:
    """Whether a line is one number, as the count and the target of a contest file are."""
    code = uncommented(text)
    return text == OVERLONG or (len(words(code)) == 1 and is_hand(code))


def _format(path: str, head: Sequence[Line], reading: ReadOptions) -> Format:
    """The format by content, and by extension where the content allows more than one."""
    extension = _EXTENSIONS.get(path.rpartition(".")[2].lower())
    if is_json(head[0][1]) or extension == "jsonl":
        return "jsonl"
    if reading.numbers_field or (has_header(head, reading) and not _is_counted(head)):
        return "csv"
    lone = [_is_lone(text) for _, text in head[:3]]
    if lone[0] or (extension is None and any(lone)):
        return "contest"
    return extension or "text"


def _is_counted(head: Sequence[Line]) -> bool:
    """Whether a count and that many numbers follow a title, so that the title is no header."""
    return len(head) > 2 and words(head[1][1]) == [str(len(words(head[2][1])))]


def _contest_rows(rows: Iterator[Row], file: str, reading: ReadOptions) -> Iterator[Row]:
    target = reading.target
    if reading.with_answers:
        raise InputError("a contest file has no answers: name a file of answers after it", file)
    if target == "last":
        raise InputError("--target last is for tables; a contest file has its targets", file)
    if target is None:
        return rows
    return (row._replace(puzzle=Puzzle(row.puzzle.numbers, target)) for row in rows)
