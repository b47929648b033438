"""The clock puzzle: make the four digits of a 24-hour display into 0."""

import re
from typing import NamedTuple

from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle

HOURS = range(24)
MINUTES = range(60)


class Display(NamedTuple):
    """A time of day."""

    hour: int
    minute: int

    def __str__(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"


def displays() -> list[Display]:
    """The 1,440 displays of a day, in order."""
    return [Display(hour, minute) for hour in HOURS for minute in MINUTES]


def read_display(text: str) -> Display:
    """The display that `9:05`, `09:05` or `0905` stands for."""
    match = re.fullmatch(r"([0-9]{1,2})[:.]?([0-9]{2})", text.strip())
    if match is None:
        raise InputError(f"{text!r} is not a time of day: write it as HH:MM, such as 09:05")
    display = Display(int(match[1]), int(match[2]))
    if display.hour not in HOURS:
        raise InputError(f"{display} is not on a 24-hour display: hours run from 00 to 23")
    if display.minute not in MINUTES:
        raise InputError(f"{display} is not on a 24-hour display: minutes run from 00 to 59")
    return display


def clock_puzzle(display: Display) -> Puzzle:
    """The display's four digits, with the target 0."""
    return Puzzle((*divmod(display.hour, 10), *divmod(display.minute, 10)), 0)
