"""The rows of JSON Lines, or of one JSON array."""

import json
import re
from collections.abc import Iterable
from itertools import chain

from sumgolf.errors import InputError
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line
from sumgolf_harness.formats.numerals import join_hand
from sumgolf_harness.formats.rows import OnNote, ReadOptions, Record, Records
from sumgolf_harness.formats.tables.columns import Columns, find_columns

# Numbers stay text, so that none passes through a float.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_NO_CONTENT = re.compile(r"\s*+(?:#|//|```|$)")


def is_json(text: str, options: ReadOptions) -> bool:
    """Whether a file that starts with this line is JSON.

    Brackets alone prove nothing: `[[1+2]*3]*4` is an answer, and `["A", "J"]` is a hand.
    """
    start = "".join(text.split())[:3]
    rows = ('["', '[["', '[{"', "[{}") if options.answers_only else ("[[", "[{", "{'")
    return start in ("{", "[", "[[", "[{") or start.startswith(('{"', "{}", *rows))


def read_json(lines: Iterable[Line], options: ReadOptions, note: OnNote) -> Records:
    """A record for each object, hand or answer. An array over several lines is read whole."""
    content = (line for line in lines if not _NO_CONTENT.match(line[1]))
    keys, columns = None, Columns(())  # the first of a run with the same keys decides the columns
    for index, (line, text) in enumerate(content):
        if index == 0 and _goes_on(text):
            text = "\n".join(chain([text], (more for _, more in content)))
        try:
            items = _items(text, options)
        except InputError as error:
            yield line + (error.line or 1) - 1, error
            continue
        for number, item in enumerate(items, 1):
            try:
                if isinstance(item, dict) and keys != (names := tuple(item)):
                    cells = list(map(_as_cell, item.values()))
                    keys, columns = names, find_columns(names, cells, options, note)
                yield line, _record(item, columns, options)
            except InputError as error:
                yield line, InputError(f"item {number}: {error}") if len(items) > 1 else error


def _goes_on(text: str) -> bool:
    """Whether a first line only opens a value."""
    opens_array = text.lstrip().startswith("[") and text.count("[") > text.count("]")
    return opens_array or text.strip() == "{"


def _items(text: str, options: ReadOptions) -> list[object]:
    """The rows in one JSON value: those of an array, unless the array is a hand."""
    if text == OVERLONG:
        raise InputError(OVERLONG_CAUSE)
    try:
        value = _DECODER.decode(text.rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').lower()}"
        raise InputError(cause, line=error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    is_array = isinstance(value, list) and (
        options.answers_only or all(isinstance(item, dict | list) for item in value)
    )
    return list(value) if is_array else [value]


def _record(item: object, columns: Columns, options: ReadOptions) -> Record:
    if not isinstance(item, dict):
        if options.with_answers:
            raise InputError("expected an object with numbers and an answer")
        return (
            Record(answer=_text(item, "the answer"))
            if options.answers_only
            else Record(_hand(item))
        )
    values, target, answer = list(item.values()), None, None
    hand = [values[index] for index in columns.numbers]
    if columns.target is not None and options.target is None:
        target = _text(values[columns.target], "the target")
    if columns.answer is not None:
        key, given = list(item.items())[columns.answer]
        unsolved = (key, given) == ("expression", None)  # as `solve --json` writes it
        answer = _text(item.get("status") if unsolved else given, "the answer")
    return Record(_hand(hand[0] if len(hand) == 1 else hand), target, answer)


def _as_cell(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return " ".join(part for part in parts if isinstance(part, str))


def _hand(value: object) -> str:
    if not isinstance(value, list):
        return _text(value, "the hand")
    return join_hand(_text(item, "each of the numbers") or "null" for item in value)


def _text(value: object, role: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError(f"{role} must be a number or a string")
    return value
