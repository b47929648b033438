"""Holes and their cases. A case is some input, and a checker of one line of output."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from sumgolf.checking import verify
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.solvers.choice import solve
from sumgolf_harness.processes.runs import HOLE_LIMITS, Run, RunLimits, ending_text, shown


class Case(NamedTuple):
    """The lines that a program is given, and a function that says what is wrong with its answer."""

    text: str
    objection: Callable[[str], str | None]


class Failure(NamedTuple):
    """A failed case, by its number from 1. `printed` is None where there was no answer."""

    number: int
    instance: str
    printed: str | None
    reason: str

    def __str__(self) -> str:
        """The instance stands at the margin, ready to paste; what came of it is indented."""
        printed = "nothing" if self.printed is None else self.printed or "an empty line"
        return f"{self.instance}  printed: {printed}\n  why: {self.reason}"


class Hole(NamedTuple):
    """A task for golfers. `cases` draws cases, and `answer` is a right line for a case's text.

    Entries are engines too if the hole asks target puzzles. `instance` then writes one as an entry
    reads it, `why_outside` says why the hole could never ask it, and `is_full` ends a run's input.
    """

    cases: Callable[[Random], list[Case]]
    answer: Callable[[str], str]
    statement: Path
    limits: RunLimits = HOLE_LIMITS
    instance: Callable[[Puzzle], str] | None = None
    why_outside: Callable[[Puzzle, Rules], str | None] = lambda puzzle, rules: None
    is_full: Callable[[Sequence[Puzzle]], bool] = lambda puzzles: len(puzzles) >= 100


def puzzle_case(text: str, puzzle: Puzzle, rules: Rules) -> Case:
    """Any valid expression is right; `impossible` is right if the library's search agrees."""

    def objection(answer: str) -> str | None:
        if answer == "impossible":
            solution = solve(*puzzle, rules)
            return None if solution is None else f"{solution} makes {puzzle.target}"
        if answer == "unknown":
            return "unknown is not an answer"
        verdict = verify(answer, puzzle, rules)
        return None if verdict else shown(verdict.reason)

    return Case(text, objection)


def input_text(cases: Sequence[Case]) -> str:
    """What goes to the program's stdin."""
    return "".join(case.text for case in cases)


def answer_lines(run: Run) -> list[str]:
    """The lines printed, trimmed. A program that ended badly may have left half a line."""
    text = run.output.rpartition("\n")[0] if run.fault else run.output
    text = text.rstrip(" \t\r\n")
    return [line.strip(" \t\r") for line in text.split("\n")] if text else []


def failures(cases: Sequence[Case], run: Run) -> list[Failure]:
    """The cases that a run failed. A fault or a spare line after the last answer fails the last."""
    lines = answer_lines(run)
    ending = ending_text(run)
    found = []
    for number, (case, line) in enumerate(zip_longest(cases, lines[: len(cases)]), 1):
        if line is None:
            reason: str | None = f"no answer: it {ending or 'printed too few lines'}"
        else:
            reason = case.objection(line)
        if reason is None and number == len(cases):
            if spare := next(filter(None, lines[len(cases) :]), None):
                reason = f"more output follows the last answer: {shown(spare)}"
            elif ending:
                reason = f"after the last answer it {ending}"
        if reason:
            found.append(Failure(number, case.text, line and shown(line), reason))
    return found
