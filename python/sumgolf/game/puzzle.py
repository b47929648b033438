"""A puzzle, and the one gate through which numbers and targets come in."""

import operator
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Protocol, SupportsIndex, TypeAlias, cast

from sumgolf.errors import InputError
from sumgolf.limits import MAX_DIGITS, MAX_NUMBERS

Value: TypeAlias = int | Fraction
TargetLike: TypeAlias = SupportsIndex | Fraction | Decimal | float | str

_TOO_LONG = 10**MAX_DIGITS
_RATIONAL = re.compile(r"[+-]?([0-9]+(/[0-9]+)?|[0-9]+\.[0-9]*|\.[0-9]+)")


class Posed(Protocol):
    """Whatever has a puzzle's two parts by name, as a generated puzzle does."""

    @property
    def numbers(self) -> Iterable[SupportsIndex]: ...
    @property
    def target(self) -> TargetLike: ...


Pair: TypeAlias = tuple[Iterable[SupportsIndex], TargetLike]
PuzzleLike: TypeAlias = Pair | Posed


class Puzzle(NamedTuple):
    """Some numbers and a target. A whole target is an `int`."""

    numbers: tuple[int, ...]
    target: Value


def make_puzzle(numbers: Iterable[SupportsIndex], target: TargetLike) -> Puzzle:
    """A puzzle from what a caller passed, or an InputError that says what is wrong with it."""
    return Puzzle(as_numbers(numbers), as_target(target))


def as_pair(puzzle: PuzzleLike) -> Pair:
    """The numbers and the target of one of many puzzles, not yet checked."""
    if not isinstance(puzzle, tuple) and hasattr(puzzle, "numbers") and hasattr(puzzle, "target"):
        return puzzle.numbers, puzzle.target
    try:
        numbers, target = cast(Pair, puzzle)
    except (TypeError, ValueError):
        raise InputError(f"expected a pair of numbers and a target, not {puzzle!r:.60}") from None
    return numbers, target


def as_numbers(numbers: Iterable[SupportsIndex]) -> tuple[int, ...]:
    """The numbers as plain integers, within the size limits."""
    try:
        integers = tuple(map(operator.index, numbers))
    except TypeError as error:
        raise InputError(f"the numbers must be integers: {error}") from None
    if not integers:
        raise InputError("a puzzle needs at least one number")
    if len(integers) > MAX_NUMBERS:
        raise InputError(f"{len(integers)} numbers; the limit is {MAX_NUMBERS} in an instance")
    for integer in integers:
        if abs(integer) >= _TOO_LONG:
            raise too_many_digits()
    return integers


def as_target(target: TargetLike) -> Value:
    """The exact target. A float means the decimal that it prints as: 0.1 is 1/10."""
    if type(target) is int and abs(target) < _TOO_LONG:  # the usual case, at a third of the cost
        return target
    if isinstance(target, int | Fraction):
        value = target
    elif isinstance(target, str):
        value = _read_target(target)
    elif isinstance(target, float | Decimal):
        decimal = Decimal(str(target))
        if abs(decimal.adjusted()) > MAX_DIGITS:
            raise too_many_digits()
        value = _read_target(format(decimal, "f"))
    elif isinstance(target, SupportsIndex):
        value = operator.index(target)
    else:
        raise _not_a_target(type(target).__name__)
    if abs(value.numerator) >= _TOO_LONG or value.denominator > _TOO_LONG:
        raise too_many_digits()
    return simplest(value)


def simplest(value: Value) -> Value:
    """The same value, as an `int` if it is whole."""
    return value.numerator if value.denominator == 1 else value


def too_many_digits() -> InputError:
    """The error for a number past the size limit."""
    return InputError(f"a number is too long; the limit is {MAX_DIGITS} digits in a number")


def _read_target(text: str) -> Fraction:
    """Read `24`, `5/2` or `2.5`."""
    plain = re.sub(r"\s*/\s*", "/", " ".join(text.split())).replace("−", "-")
    if not _RATIONAL.fullmatch(plain):
        raise _not_a_target(repr(text if len(text) <= 40 else text[:37] + "..."))
    if any(sum(map(str.isdigit, part)) > MAX_DIGITS for part in plain.split("/")):
        raise too_many_digits()
    try:
        return Fraction(plain)
    except ZeroDivisionError:
        raise InputError(f"the target {plain} divides by zero") from None


def _not_a_target(found: str) -> InputError:
    return InputError(f"the target must be one integer, fraction or decimal, not {found}")
