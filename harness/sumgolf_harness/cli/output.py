"""What a command gives: results on stdout, notes and progress on stderr, and an exit code."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from fractions import Fraction

from sumgolf.game.expression import Expression


def emit(text: str = "") -> None:
    """Print a result at once, so that it reaches a pipe."""
    try:
        sys.stdout.write(text + "\n")
        sys.stdout.flush()
    except OSError as error:
        error.filename = "standard output"
        raise


def note(text: str) -> None:
    """Tell the user something that is not a result."""
    with suppress(OSError):  # a note that cannot be written must not cost the results
        print(text, file=sys.stderr, flush=True)


def _exact(value: object) -> int | str:
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    if isinstance(value, Fraction | Expression):
        return str(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


json_line: Callable[[Mapping[str, object]], str] = json.JSONEncoder(default=_exact).encode
"""One line of JSON Lines: an integer is a number; a fraction or an expression is a string."""


def counted(counts: Counter[str], first: str) -> str:
    """`3 correct, 2 error`: one name first, and then the commonest."""
    names = sorted(counts, key=lambda name: (name != first, -counts[name], name))
    return ", ".join(f"{counts[name]} {name}" for name in names)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Plain aligned columns, never wrapped or cut. A column of figures is set to the right."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    columns = []
    for column in zip(*cells, strict=True):
        figures = all(cell[:1].isdigit() or cell in ("", "-") for cell in column[1:])
        width = max(map(len, column))
        columns.append([cell.rjust(width) if figures else cell.ljust(width) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """A function to call with (done, total). It draws a bar only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


class Exit(IntEnum):
    """How a command ends. A command returns one; None means DONE."""

    DONE = 0
    WRONG = 1
    BAD_INPUT = 2
    UNFINISHED = 3


_BY_WEIGHT = (Exit.DONE, Exit.UNFINISHED, Exit.WRONG, Exit.BAD_INPUT)


def worst(*codes: Exit) -> Exit:
    """The code to exit with: bad input wins, then a wrong answer, then unfinished work."""
    return max(codes, key=_BY_WEIGHT.index, default=Exit.DONE)
