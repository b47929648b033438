"""The library's solvers as engines. They run in this process."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sumgolf.errors import LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules, choose
from sumgolf.limits import Limits
from sumgolf.solvers import native
from sumgolf.solvers.choice import SOLVERS
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine

if TYPE_CHECKING:
    from sumgolf.triangle import Arrangement, Triangle


class LibraryEngine(Engine):
    """One of the library's SOLVERS. `auto` goes by the name of the fastest that is built."""

    def __init__(self, name: str) -> None:
        self.name = name if name != "auto" else "native" if native.AVAILABLE else "python"
        self.batch_size = 20 if name == "reference" else 1000
        self._searches, self.supports = SOLVERS[name].searches, SOLVERS[name].supports

    def triangle_members(self, triangle: "Triangle", limits: Limits) -> "Iterable[Arrangement]":
        from sumgolf.triangle import Effort, members

        return members(triangle, effort=Effort(limits))

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        search, answers = choose(rules, *self._searches), []
        for puzzle in puzzles:
            try:
                found = search(puzzle, rules, limits)
                answers.append(IMPOSSIBLE if found is None else Answer("solved", str(found)))
            except LimitExceeded as limit:
                answers.append(Answer("unknown", note=str(limit)))
        return answers
