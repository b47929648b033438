"""The parts of a reason. Each stays short and on one line, whatever the answer held."""

from decimal import Decimal

from sumgolf.target.puzzle import Value

_LONGEST = 40
_COUNTS = ("once", "twice", "three times", "four times", "five times", "six times")


def shortened(text: str) -> str:
    """A text, without its middle if it is long."""
    return text if len(text) <= _LONGEST else f"{text[:18]}...{text[-18:]}"


def quoted(text: str) -> str:
    """Text from an answer, with anything unprintable escaped."""
    return repr(shortened(text))


def shown(value: Value) -> str:
    """A value, as an integer or a fraction."""
    top = _digits(value.numerator)
    return top if value.denominator == 1 else f"{top}/{_digits(value.denominator)}"


def shown_step(left: Value, operator: str, right: Value) -> str:
    """One operation, such as `8 / (1/3)`."""
    return f"{_operand(left)} {operator} {_operand(right)}"


def times(count: int) -> str:
    """A positive count, as `once`, `twice` and so on."""
    return _COUNTS[count - 1] if count <= len(_COUNTS) else f"{count} times"


def _operand(value: Value) -> str:
    return shown(value) if value >= 0 and value.denominator == 1 else f"({shown(value)})"


def _digits(number: int) -> str:
    return shortened(str(Decimal(number)))  # str(number) refuses more than 4,300 digits
