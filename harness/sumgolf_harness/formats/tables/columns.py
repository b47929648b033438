"""Which column of a table holds the numbers, the target and the answer."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf_harness.formats.numerals import is_hand, is_several, quote, words
from sumgolf_harness.formats.rows import OnNote, ReadOptions

# The usual names of each column. Where a table has several, the earliest here wins.
_NUMBERS = ("numbers", "nums", "cards", "tiles")
_NUMBERS_OR_LABEL = ("puzzles", "puzzle", "hand", "hands", "input")
_TARGET = ("target", "targets", "goal")
_ANSWER = (
    *("answer", "text", "expression", "output", "response", "completion"),
    *("prediction", "answers", "solution"),
)

_NUMBERED = re.compile(r"(n|num|number|card)[ _]?[0-9]+")
_LETTERED = re.compile(r"[a-h]")
_LIKE_AN_ANSWER = re.compile(
    rf"(?:{'|'.join(_ANSWER)}|generation|guess|reply|attempt)(?<!context)s?[ _]?[0-9]*$"
)
_TAKEN = "the {} are taken from {!r}; {} names another column"


class Columns(NamedTuple):
    """Positions in a row. The numbers may be spread over several columns."""

    numbers: tuple[int, ...]
    target: int | None = None
    answer: int | None = None


def roles_named(names: Sequence[str], options: ReadOptions) -> int:
    """How many of the three columns these cells name; 0 without the one that the file must have."""
    keys, field = [_key(name) for name in names], options.answer_field
    answers = any(name in keys for name in ([_key(field)] if field else _ANSWER))
    if options.answers_only:
        return answers
    if not _named_numbers(keys, options.numbers_field):
        return 0
    return 1 + any(name in keys for name in _TARGET) + answers


def find_columns(
    names: Sequence[str], first_row: Sequence[str], options: ReadOptions, note: OnNote
) -> Columns:
    """The columns under a header, or an error that lists the names that it does have."""
    keys, field = [_key(name) for name in names], options.numbers_field
    if options.answers_only:
        return Columns((), None, _answer(names, keys, options.answer_field, note))
    choices = _named_numbers(keys, field)
    numbers = _numbers(choices, keys, first_row) if choices else positions(keys, field)
    if not numbers:
        raise _missing("numbers", field, names)
    target = _column(keys, options.target_field, _TARGET)
    if target is None and options.target_field:
        raise _missing("target", options.target_field, names)
    answer = _answer(names, keys, options.answer_field, note) if options.with_answers else None
    _require_unique(names, keys, *numbers, target)
    others = {index for index, key in enumerate(keys) if key} - {*numbers, target, answer}
    if not field and others and _is_label(choices[0], first_row):
        chosen = ",".join(keys[index] for index in numbers if keys[index])
        note(_TAKEN.format("numbers", chosen, "--numbers-field"))
    if options.target == "last" and target not in (None, answer):
        note("--target last takes the last of each hand, and passes over the target column")
    return Columns(numbers, target, answer)


def _answer(names: Sequence[str], keys: Sequence[str], field: str | None, note: OnNote) -> int:
    """The answers' column, with a note if another could be meant."""
    answer = _column(keys, field, _ANSWER)
    if answer is None:
        raise _missing("answer", field, names)
    _require_unique(names, keys, answer)
    if not field and sum(_LIKE_AN_ANSWER.search(key[-40:]) is not None for key in keys) > 1:
        note(_TAKEN.format("answers", keys[answer], "--answer-field"))
    return answer


def _require_unique(names: Sequence[str], keys: Sequence[str], *columns: int | None) -> None:
    for index in columns:
        if index is not None and keys[index] and keys.count(keys[index]) > 1:
            raise InputError(f"two columns are named {quote(names[index])}: rename one")


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _numbers(
    choices: list[tuple[int, ...]], keys: Sequence[str], first_row: Sequence[str]
) -> tuple[int, ...]:
    """The likeliest choice, unless it only numbers or counts the hands that another holds."""
    first, *others = choices
    if not _is_label(first, first_row):
        return first
    (start,) = first
    cells = dict(enumerate(first_row))
    merged = list(takewhile(lambda index: not keys[index], range(start + 1, len(keys))))
    if any(is_hand(cells.get(index, "")) for index in merged):  # one header cell over a hand
        return (start, *merged)
    for other in others:
        if is_several(cells.get(other[0], "")) or (len(other) > 1 and keys[start] not in _NUMBERS):
            return other
    return first


def _is_label(columns: tuple[int, ...], row: Sequence[str]) -> bool:
    """Whether the choice is one cell with at most one number in it, such as `7` or `Round 7`."""
    found = words(row[columns[0]]) if len(columns) == 1 and columns[0] < len(row) else []
    return bool(found) and sum(map(is_hand, found)) < 2


def _named_numbers(keys: Sequence[str], field: str | None) -> list[tuple[int, ...]]:
    """Each choice of columns that has a name for the numbers, the likeliest first."""
    if field is not None:
        spellings = [_key(field)], [_key(name) for name in field.split(",")]
        return [
            tuple(map(keys.index, names))
            for names in spellings
            if all(name in keys and not name.isdigit() for name in names)
        ]
    return [
        *((keys.index(name),) for name in _NUMBERS if name in keys),
        *_spread(keys, _NUMBERED),
        *((keys.index(name),) for name in _NUMBERS_OR_LABEL if name in keys),
        *_spread(keys, _LETTERED),
    ]


def _spread(keys: Sequence[str], pattern: re.Pattern[str]) -> list[tuple[int, ...]]:
    """Two or more columns that hold a number each, such as `n1, n2, n3` or `a, b, c, d`."""
    found = tuple(index for index, key in enumerate(keys) if pattern.fullmatch(key))
    return [found] if len(found) > 1 else []


def positions(cells: Sequence[str], field: str | None) -> tuple[int, ...]:
    """Columns given by number, from 1, such as `2` or `1,2,3,4`; none unless all are there."""
    indexes = {str(index + 1): index for index in range(len(cells))}
    parts = [part.strip() for part in (field or "").split(",")]
    return tuple(indexes[part] for part in parts) if indexes.keys() >= set(parts) else ()


def _column(keys: Sequence[str], field: str | None, usual: Sequence[str]) -> int | None:
    names = usual if field is None else [_key(field)]
    found = [keys.index(name) for name in names if name in keys]
    return next(iter(found or positions(keys, field)), None)


def _missing(role: str, field: str | None, names: Sequence[str]) -> InputError:
    shown = ", ".join(quote(name) for name in names[:20] if name.strip())
    among = f"among {shown}" if shown else "in a table without a header"
    if field is not None:
        return InputError(f"--{role}-field: there is no column {quote(field)} {among}")
    return InputError(f"found no {role} column {among}: give its name or number to --{role}-field")
