"""The contest hole: 100 instances of the target puzzle under the classic rules."""

from collections.abc import Sequence
from random import Random

from sumgolf.game.operators import ARITHMETIC, calculate
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import CLASSIC, Rules
from sumgolf.solvers.choice import solve
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.cases import Case, Hole, puzzle_case
from sumgolf_harness.judge.entries import BUNDLE
from sumgolf_harness.processes.runs import HOLE_LIMITS

INSTANCES = 100
LARGEST_INSTANCES = 3
MOST_NUMBERS = 5
NUMBERS = range(101)
TARGETS = range(10_000)

# Each kind catches one mistake. The numbers come first and the target last.
_HARD: dict[str, list[tuple[int, ...]]] = {
    "comparing floats exactly": [(3, 3, 8, 8, 24), (5, 8, 10, 61, 42), (3, 16, 65, 93, 527)],
    "comparing floats loosely": [
        (1, 71, 89, 97, 0),
        (1, 89, 97, 100, 9700),
        (1, 79, 83, 89, 97, 0),
    ],
    "dividing as integers": [(2, 5, 6, 6, 17), (1, 3, 4, 6, 24), (7, 2, 3)],
    "never joining two pairs": [
        (17, 31, 59, 83, 5424),  # by +
        (11, 23, 37, 61, 996),  # by -
        (13, 29, 47, 71, 4956),  # by *
        (38, 67, 84, 91, 15),  # by /
    ],
    "never joining a pair with a triple, or no fractions among five": [(7, 12, 19, 45, 88, 280)],
    "leaving a number out": [(3, 8, 97, 24), (41, 53, 41), (99, 1, 50, 40, 99)],
    "using a number twice": [(5, 7, 25), (2, 7, 9, 81)],
    "holding the numbers in a set": [(7, 7, 7), (5, 5, 5, 5, 24), (8, 8, 8, 8, 24)],
    "dividing by zero": [(0, 0, 1), (0, 0, 7, 9), (3, 3, 5, 5, 97), (0, 0, 0, 0, 0), (0, 5, 0)],
    "avoiding zero": [(0, 17, 31, 24, 24), (13, 13, 89, 5, 5)],
    "expecting two numbers": [(7, 7), (7, 8), (0, 0), (100, 100)],
    "keeping to small values": [(100, 100, 1, 9999)],
}


def instance(puzzle: Puzzle) -> str:
    """A puzzle as an entry reads it."""
    return contest_text([puzzle])


def why_outside(puzzle: Puzzle, rules: Rules = CLASSIC) -> str | None:
    """Why the hole could never ask a puzzle, or None if it could."""
    if rules != CLASSIC:
        return "the contest hole has the classic rules"
    if len(puzzle.numbers) > MOST_NUMBERS:
        return f"the contest hole has at most {MOST_NUMBERS} numbers"
    if not all(number in NUMBERS for number in puzzle.numbers):
        return f"the contest hole has numbers from {NUMBERS[0]} to {NUMBERS[-1]}"
    if puzzle.target.denominator != 1 or int(puzzle.target) not in TARGETS:
        return f"the contest hole has whole targets from {TARGETS[0]} to {TARGETS[-1]}"
    return None


def cases(random: Random) -> list[Case]:
    """The hard instances with their numbers shuffled, and fresh ones to make up the rest."""
    puzzles = [
        Puzzle(tuple(random.sample(numbers, len(numbers))), target)
        for kind in _HARD.values()
        for *numbers, target in kind
    ]
    while sum(len(puzzle.numbers) == MOST_NUMBERS for puzzle in puzzles) < LARGEST_INSTANCES:
        puzzles.append(_solvable(random, MOST_NUMBERS, NUMBERS))
    while len(puzzles) < INSTANCES:
        size = random.choice((1, 2, 3, 3, 3, 4, 4, 4, 4, 4))
        make = random.choice((_solvable, _solvable, _any))
        puzzles.append(make(random, size, random.choice((NUMBERS, NUMBERS[:14]))))
    return [puzzle_case(instance(puzzle), puzzle, CLASSIC) for puzzle in puzzles]


def _any(random: Random, size: int, pool: range) -> Puzzle:
    """A puzzle that is likely to be impossible."""
    target = random.choice(random.choice((TARGETS, NUMBERS)))
    return Puzzle(tuple(random.choices(pool, k=size)), target)


def _solvable(random: Random, size: int, pool: range) -> Puzzle:
    """A puzzle whose target is the value of a random expression."""
    while True:
        numbers = random.choices(pool, k=size)
        value = _random_value(random, numbers)
        random.shuffle(numbers)
        if value is not None and why_outside(puzzle := Puzzle(tuple(numbers), value)) is None:
            return puzzle


def _random_value(random: Random, numbers: Sequence[int]) -> Value | None:
    if len(numbers) == 1:
        return numbers[0]
    cut, operator = random.randrange(1, len(numbers)), random.choice(ARITHMETIC)
    left, right = _random_value(random, numbers[:cut]), _random_value(random, numbers[cut:])
    if left is None or right is None or CLASSIC.objection(left, operator, right):
        return None
    return calculate(left, operator, right)


def answer(text: str) -> str:
    """A right line for an instance."""
    _, *numbers, target = map(int, text.split())
    return str(solve(numbers, target) or "impossible")


def is_full(puzzles: Sequence[Puzzle]) -> bool:
    """Whether some puzzles are as much as the hole asks of one run."""
    largest = sum(len(puzzle.numbers) == MOST_NUMBERS for puzzle in puzzles)
    return len(puzzles) == INSTANCES or largest == LARGEST_INSTANCES


_STATEMENT = BUNDLE / "contest/README.md"
HOLE = Hole(cases, answer, _STATEMENT, HOLE_LIMITS, instance, why_outside, is_full)
