"""The clock hole: 100 displays, each to be made into 0 under the clock rules."""

from random import Random

from sumgolf.clock import clock_puzzle, displays, read_display
from sumgolf.target.rules import CLOCK
from sumgolf.target.solver import solve
from sumgolf_harness.judge.cases import Case, puzzle_case

DISPLAYS = 100

# Zeros and repeated digits invite a product with zero, or a division by it.
_HARD = ("00:00", "00:07", "01:00", "07:59", "10:00", "11:11", "11:59", "12:34", "22:59", "23:59")


def cases(random: Random) -> list[Case]:
    """Every display with no solution, the hard ones, and others at random."""
    chosen = [display for display in displays() if solve(*clock_puzzle(display), CLOCK) is None]
    chosen += map(read_display, _HARD)
    others = [display for display in displays() if display not in chosen]
    unlike = [display for display in others if len({0, *clock_puzzle(display).numbers}) == 5]
    chosen += random.sample(unlike, DISPLAYS // 3)
    chosen += random.sample([each for each in others if each not in chosen], DISPLAYS - len(chosen))
    return [puzzle_case(clock_puzzle(display), CLOCK, f"{display}\n") for display in chosen]
