"""The library's three solvers as engines, and `auto`, which picks among them."""

from collections.abc import Sequence
from functools import partial

from sumgolf.errors import LimitExceeded
from sumgolf.limits import Limits
from sumgolf.target import native, reference, search, shrinking
from sumgolf.target.puzzle import Puzzle
from sumgolf.target.rules import Rules
from sumgolf.target.solver import fastest_search
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.programs import CannotRun


class AutoEngine(Engine):
    """The fastest search that is installed and covers the rules. It runs in this process."""

    name = "auto"
    batch_size = 1000

    def solver(self, rules: Rules) -> shrinking.Solver:
        """The function that solves one puzzle."""
        return partial(shrinking.solve, fastest_search(rules))

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        solve = self.solver(rules)
        answers = []
        for puzzle in puzzles:
            try:
                found = solve(puzzle, rules, limits)
                answers.append(IMPOSSIBLE if found is None else Answer("solved", str(found)))
            except LimitExceeded as limit:
                answers.append(Answer("unknown", note=str(limit)))
        return answers


class NativeEngine(AutoEngine):
    """The C kernel."""

    name = "native"

    def __init__(self) -> None:
        if not native.AVAILABLE:
            raise CannotRun("the C kernel is not built: install gcc, then install sumgolf again")

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        return None if native.covers(rules) else "the C kernel does not cover these rules"


class PythonEngine(AutoEngine):
    """The fast search in Python."""

    name = "python"

    def solver(self, rules: Rules) -> shrinking.Solver:
        return partial(shrinking.solve, search.solve)


class ReferenceEngine(AutoEngine):
    """The executable specification."""

    name = "reference"
    batch_size = 20

    def solver(self, rules: Rules) -> shrinking.Solver:
        return reference.solve
