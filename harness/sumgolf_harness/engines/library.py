"""The library's solvers as engines. They run in this process."""

from collections.abc import Sequence
from functools import partial

from sumgolf.errors import LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf.solvers import meeting, merging, native, reference
from sumgolf.solvers.choice import solve_puzzle
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.programs import CannotRun

SOLVERS: dict[str, merging.Solver] = {
    "reference": reference.solve,
    "python": partial(merging.solve, meeting.solve),
    "native": solve_puzzle,
}
LIBRARY_ENGINES = ("auto", *SOLVERS)


class LibraryEngine(Engine):
    """One of SOLVERS. `auto` is `native` where the C kernel is built, and else `python`."""

    def __init__(self, name: str) -> None:
        if name == "auto":
            name = "native" if native.AVAILABLE else "python"
        if name == "native" and not native.AVAILABLE:
            raise CannotRun("the C kernel is not built: install gcc, then install sumgolf again")
        self.name = name
        self.batch_size = 20 if name == "reference" else 1000
        self._solve = SOLVERS[name]

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        answers = []
        for puzzle in puzzles:
            try:
                found = self._solve(puzzle, rules, limits)
                answers.append(IMPOSSIBLE if found is None else Answer("solved", str(found)))
            except LimitExceeded as limit:
                answers.append(Answer("unknown", note=str(limit)))
        return answers
