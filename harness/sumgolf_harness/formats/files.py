"""Any file of puzzles: tell its format, and hand it to the reader for that."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from sumgolf.errors import InputError
from sumgolf_harness.formats.contest import read_contest
from sumgolf_harness.formats.layout import likely_layout
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line, display_name, read_blocks
from sumgolf_harness.formats.numerals import is_blank, is_hand, uncommented, words
from sumgolf_harness.formats.rows import Format, OnNote, ReadOptions, RowOrError, note_once, rows_of
from sumgolf_harness.formats.tables.binary import binary_format, read_parquet, sheet_blocks
from sumgolf_harness.formats.tables.delimited import label_of, read_delimited
from sumgolf_harness.formats.tables.header import find_header, is_data, puzzle_table
from sumgolf_harness.formats.tables.json_rows import is_json, read_json

_HEAD_LINES = 30
_DELIMITER_HINT = re.compile(r"\W*sep=.\W*")


def read_file(
    path: str,
    options: ReadOptions,
    on_note: OnNote = lambda note: None,
    on_wait: Callable[[], None] = lambda: None,
) -> Iterator[RowOrError]:
    """The rows of a file, or of stdin for `-`, as they arrive.

    `on_note` hears what had to be assumed, and `on_wait` runs whenever the input pauses.
    """
    file = display_name(path)
    note = note_once(file, on_note)
    if options.layout:
        if options.with_answers:
            raise InputError("a layout has no answers: name a file of answers after it", file)
        records = options.layout.read(chain.from_iterable(read_blocks(path, on_wait)))
        yield from rows_of(records, file, options, note)
        return
    binary = binary_format(path, options.format)
    if binary == "parquet":
        yield from rows_of(read_parquet(path, options, note), file, options, note)
        return
    blocks = sheet_blocks(path, options.rows_field, note) if binary else read_blocks(path, on_wait)
    if binary:
        path, options = f"{path}.tsv", options._replace(format=None, rows_field=None)
    seen, head = _read_head(blocks, options)
    lines = chain(seen, chain.from_iterable(blocks))
    if not (options.format or options.with_answers) and (layout := likely_layout(head)):
        note(f"it looks like instances laid out as {layout}; --layout '{layout}' reads it so")
    if not head:
        yield from rows_of(iter(()), file, options, note)
    elif (kind := options.format or _format(path, head, options)) == "contest":
        yield from read_contest(lines, file, options)
    elif kind == "jsonl":
        yield from rows_of(read_json(lines, options, note), file, options, note)
    elif options.rows_field:
        raise InputError("--rows-field is for JSON, Parquet and workbooks", file)
    elif head[0][1] == OVERLONG:
        raise InputError(OVERLONG_CAUSE, file, head[0][0])
    else:
        table = puzzle_table(head, file, options, note)
        yield from rows_of(read_delimited(lines, table, note), file, options, note)


def _read_head(blocks: Iterator[list[Line]], options: ReadOptions) -> tuple[list[Line], list[Line]]:
    """The lines read to tell the format, and the first of them that say something.

    It waits for no more input than it needs, so that a pipe gets each answer in time.
    """
    seen: list[Line] = []
    head: list[Line] = []
    for block in blocks:
        for index, line in enumerate(block):
            if not head and is_json(line[1], options):  # it may be too long to look at closely
                return block[index:], [line]
            if len(head) == _HEAD_LINES:
                return seen + block[index:], head
            if _says_something(line, head, options):
                head.append(line)
            if head:
                seen.append(line)
        if find_header(head[:-1], options) or any(
            _is_lone(text) or is_json(text, options) or is_data(text) for _, text in head
        ):
            break
    return seen, head


def _says_something(line: Line, above: Sequence[Line], options: ReadOptions) -> bool:
    """Whether a line is more than a comment, as one with a label is, in or under a header."""
    text = line[1]
    label = label_of(text)
    if label not in ("", text) and find_header([line] if label == "#" else above, options):
        return True
    return not is_blank(uncommented(text)) and not _DELIMITER_HINT.fullmatch(text)


def _is_lone(text: str) -> bool:
    """Whether a line is one number, as the count and the target of a contest file are."""
    code = uncommented(text)
    return text == OVERLONG or (len(words(code)) == 1 and is_hand(code))


def _format(path: str, head: Sequence[Line], options: ReadOptions) -> Format:
    """The format by content, and by extension where the content allows more than one."""
    extension = path.rpartition(".")[2].lower()
    if is_json(head[0][1], options) or extension in ("json", "jsonl", "ndjson"):
        return "jsonl"
    if options.numbers_field or (find_header(head, options) and not _is_counted(head)):
        return "csv"
    first = head[:1] if extension in ("csv", "tsv") else head[:3]
    return "contest" if extension == "in" or any(_is_lone(text) for _, text in first) else "text"


def _is_counted(head: Sequence[Line]) -> bool:
    """Whether a count and that many numbers follow a title, so that the title is no header."""
    return len(head) > 2 and words(head[1][1]) == [str(len(words(head[2][1])))]
