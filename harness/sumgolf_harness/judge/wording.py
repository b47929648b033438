"""What a program printed, made safe and short enough for a report."""

import re

_LONGEST = 200


def shown(text: str) -> str:
    """One line of printable ASCII: no output can move the cursor or flood the screen."""
    cut = text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."
    return re.sub(r"[^ -~]", lambda odd: ascii(odd[0])[1:-1], cut)


def complaint(errors: str) -> str:
    """The line of stderr that says the most: the first to name an error, or else the last.

    In Python's tracebacks it is the last to name one, since those before it were handled.
    """
    lines = [" ".join(line[: 2 * _LONGEST].split()) for line in errors.splitlines() if line.strip()]
    order = lines[::-1] if "Traceback (most recent call last)" in errors else lines
    telling = (line for line in order if re.search(r"(?i)error\b.*[^:]$|undefined ref", line))
    return shown(next(telling, lines[-1] if lines else ""))
