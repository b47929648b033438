"""The rows of JSON Lines, or of one JSON array."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TypeAlias, TypeVar, cast

from sumgolf.errors import InputError
from sumgolf_harness.formats.columns import Columns, named_columns
from sumgolf_harness.formats.lines import OVERLONG, OVERLONG_CAUSE, Line
from sumgolf_harness.formats.numerals import join_hand
from sumgolf_harness.formats.rows import Numbered, ReadOptions, Record

T = TypeVar("T")

# Numbers stay text, so that none passes through a float.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_NO_CONTENT = re.compile(r"\s*+(?:#|//|```|$)")

_Layouts: TypeAlias = dict[tuple[str, ...], Columns]


def is_json(text: str) -> bool:
    """Whether a file that starts with this line is JSON."""
    return re.match(r"""\s*(\{\s*("|'|\}|$)|\[\s*([\[{]|$))""", text) is not None


def read_json(lines: Iterable[Line], reading: ReadOptions) -> Iterator[Numbered]:
    """A record for each object or hand."""
    return read_each(lines, partial(_record, reading=reading, layouts={}), (dict, list))


def read_each(
    lines: Iterable[Line], convert: Callable[[object], T], row_kinds: tuple[type, ...]
) -> Iterator[tuple[int, T | InputError]]:
    """Each row, converted. An array of `row_kinds` holds several; one over lines is read whole."""
    content = (line for line in lines if not _NO_CONTENT.match(line[1]))
    for index, (line, text) in enumerate(content):
        if index == 0 and _goes_on(text):
            text = "\n".join(chain([text], (more for _, more in content)))
        try:
            value = decode(text)
        except InputError as error:
            yield line + (error.line or 1) - 1, error
            continue
        is_array = isinstance(value, list) and all(isinstance(item, row_kinds) for item in value)
        items = cast(list[object], value) if is_array else [value]
        for number, item in enumerate(items, 1):
            try:
                yield line, convert(item)
            except InputError as error:
                yield line, InputError(f"item {number}: {error}") if len(items) > 1 else error


def _goes_on(text: str) -> bool:
    """Whether a first line only opens a value."""
    opens_array = text.lstrip().startswith("[") and text.count("[") > text.count("]")
    return opens_array or text.strip() == "{"


def decode(text: str) -> object:
    """One JSON value, with its numbers as text."""
    if text == OVERLONG:
        raise InputError(OVERLONG_CAUSE)
    try:
        return _DECODER.decode(text.rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').lower()}"
        raise InputError(cause, line=error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def answer_in(item: dict[str, object], column: int) -> str:
    """An object's answer. Where `solve --json` has no expression, it is the status."""
    key, given = list(item.items())[column]
    return _text(
        item.get("status") if (key, given) == ("expression", None) else given, "the answer"
    )


def _record(item: object, reading: ReadOptions, layouts: _Layouts) -> Record:
    if not isinstance(item, dict):
        if reading.with_answers:
            raise InputError("expected an object with numbers and an answer")
        return Record(_hand(item))
    columns, values = _columns(item, reading, layouts), list(item.values())
    hand = [values[index] for index in columns.numbers]
    target = None
    if columns.target is not None and reading.target is None:
        target = _text(values[columns.target], "the target")
    answer = None if columns.answer is None else answer_in(item, columns.answer)
    return Record(_hand(hand[0] if len(hand) == 1 else hand), target, answer, columns.remarks)


def _columns(item: dict[str, object], reading: ReadOptions, layouts: _Layouts) -> Columns:
    """The columns of an object, which the first of a run with the same keys decides."""
    keys = tuple(item)
    if keys not in layouts:
        layouts.clear()
        layouts[keys] = named_columns(keys, list(map(_as_cell, item.values())), reading)
    return layouts[keys]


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
