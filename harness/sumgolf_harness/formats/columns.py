"""Which column of a table holds the numbers, the target and the answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf_harness.formats.numerals import quote
from sumgolf_harness.formats.rows import Reading

# The usual names of each column. Where a table has several, the earliest here wins.
NUMBERS = ("numbers", "nums", "cards", "puzzles", "puzzle", "hand", "hands", "input")
TARGET = ("target", "targets", "goal")
ANSWER = ("answer", "text", "expression", "output", "response", "completion", "solution")

_UNMISTAKABLE = NUMBERS[:3]  # beside n1, n2 and n3, a column named `puzzle` is a label
_NUMBERED = re.compile(r"(n|num|number|card)[ _]?[0-9]+")
_LETTERED = re.compile(r"[a-h]")


class Columns(NamedTuple):
    """Positions in a row. The numbers may be spread over several columns."""

    numbers: tuple[int, ...]
    target: int | None = None
    answer: int | None = None
    remark: str = ""


def roles_named(names: Sequence[str], reading: Reading) -> int:
    """How many of the three columns these cells name; 0 unless the numbers are among them."""
    keys = [_key(name) for name in names]
    if not _numbers(keys, reading.numbers_field):
        return 0
    return 1 + any(name in keys for name in TARGET) + any(name in keys for name in ANSWER)


def named_columns(names: Sequence[str], reading: Reading) -> Columns:
    """The columns under a header, or an error that lists the names that it does have."""
    keys = [_key(name) for name in names]
    numbers = _numbers(keys, reading.numbers_field) or _positions(keys, reading.numbers_field)
    if not numbers:
        raise _missing("numbers", reading.numbers_field, names)
    target = _column(keys, reading.target_field, TARGET)
    if target is None and reading.target_field:
        raise _missing("target", reading.target_field, names)
    answer = _column(keys, reading.answer_field, ANSWER) if reading.with_answers else None
    if answer is None and reading.with_answers:
        raise _missing("answer", reading.answer_field, names)
    for index in *numbers, target, answer:
        if index is not None and keys[index] and keys.count(keys[index]) > 1:
            raise InputError(f"two columns are named {quote(names[index])}: rename one")
    return Columns(numbers, target, answer, _remark(keys, target, answer, reading))


def _remark(keys: Sequence[str], target: int | None, answer: int | None, reading: Reading) -> str:
    """What to tell the user, where a column that they may have meant is passed over."""
    if answer is not None and not reading.answer_field and sum(key in ANSWER for key in keys) > 1:
        return f"the answers are taken from {keys[answer]!r}; --answer-field names another column"
    if reading.target == "last" and target not in (None, answer):
        return "--target last takes the last of each hand, and passes over the target column"
    return ""


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _numbers(keys: Sequence[str], field: str | None) -> tuple[int, ...]:
    if field is None:
        single = _column(keys, None, NUMBERS)
        usual = () if single is None else (single,)
        if single is not None and keys[single] in _UNMISTAKABLE:
            return usual
        return _spread(keys, _NUMBERED) or usual or _spread(keys, _LETTERED)
    for names in [_key(field)], [_key(name) for name in field.split(",")]:
        if all(name in keys and not name.isdigit() for name in names):
            return tuple(map(keys.index, names))
    return ()


def _spread(keys: Sequence[str], pattern: re.Pattern[str]) -> tuple[int, ...]:
    """Two or more columns that hold a number each, such as `n1, n2, n3` or `a, b, c, d`."""
    found = tuple(index for index, key in enumerate(keys) if pattern.fullmatch(key))
    return found if len(found) > 1 else ()


def _positions(keys: Sequence[str], field: str | None) -> tuple[int, ...]:
    """Columns given by number, from 1, such as `2` or `1,2,3,4`."""
    found = [position for part in (field or "").split(",") for position in _position(keys, part)]
    return tuple(found) if field and len(found) == field.count(",") + 1 else ()


def _position(keys: Sequence[str], field: str) -> list[int]:
    return [index for index in range(len(keys)) if str(index + 1) == field.strip()]


def _column(keys: Sequence[str], field: str | None, usual: Sequence[str]) -> int | None:
    names = usual if field is None else [_key(field)]
    found = [keys.index(name) for name in names if name in keys]
    return next(iter(found or _positions(keys, field)), None)


def _missing(role: str, field: str | None, names: Sequence[str]) -> InputError:
    shown = ", ".join(quote(name) for name in names[:20] if name.strip())
    among = f"among {shown}" if shown else "in a table without a header"
    if field is not None:
        return InputError(f"--{role}-field: there is no column {quote(field)} {among}")
    return InputError(f"found no {role} column {among}: give its name or number to --{role}-field")
