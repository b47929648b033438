"""The clock hole: 100 displays, each to be made into 0 under the clock rules."""

from random import Random

from sumgolf.clock import clock_puzzle, displays, read_display
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLOCK, Rules
from sumgolf.solvers.choice import solve
from sumgolf_harness.judge.cases import Case, Hole, puzzle_case
from sumgolf_harness.judge.entries import BUNDLE

DISPLAYS = 100

# Zeros and repeated digits invite a product with zero, or a division by it.
_HARD = ("00:00", "00:07", "01:00", "07:59", "10:00", "11:11", "11:59", "12:34", "22:59", "23:59")
_DISPLAY_OF = {clock_puzzle(display): display for display in displays()}


def instance(puzzle: Puzzle) -> str:
    """A puzzle as an entry reads it."""
    return f"{_DISPLAY_OF[puzzle]}\n"


def why_outside(puzzle: Puzzle, rules: Rules) -> str | None:
    """Why the hole could never ask a puzzle, or None if it could."""
    if rules != CLOCK:
        return "the clock hole has the clock rules"
    return None if puzzle in _DISPLAY_OF else "the clock hole makes a display's digits into 0"


def cases(random: Random) -> list[Case]:
    """Every display with no solution, the hard ones, and others at random."""
    chosen = [puzzle for puzzle in _DISPLAY_OF if solve(*puzzle, CLOCK) is None]
    chosen += (clock_puzzle(read_display(text)) for text in _HARD)
    awkward = [each for each in _DISPLAY_OF if _has_no_shortcut(each) and each not in chosen]
    chosen += random.sample(awkward, DISPLAYS // 2)
    others = [each for each in _DISPLAY_OF if each not in chosen]
    chosen += random.sample(others, DISPLAYS - len(chosen))
    return [puzzle_case(instance(puzzle), puzzle, CLOCK) for puzzle in chosen]


def _has_no_shortcut(puzzle: Puzzle) -> bool:
    """A zero, or a digit less itself, can be divided by the rest."""
    return 0 not in puzzle.numbers and len(set(puzzle.numbers)) == len(puzzle.numbers)


def answer(text: str) -> str:
    """A right line for a display."""
    return str(solve(*clock_puzzle(read_display(text.strip())), CLOCK) or "impossible")


HOLE = Hole(cases, answer, BUNDLE / "clock/README.md", instance=instance, why_outside=why_outside)
