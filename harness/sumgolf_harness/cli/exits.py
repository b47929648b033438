"""Exit codes, and which wins when several apply."""

from enum import IntEnum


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
