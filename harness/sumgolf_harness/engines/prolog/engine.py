"""The two Prolog relations for the target puzzle, as engines."""

from collections.abc import Sequence

from sumgolf.errors import LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import MAX_NUMBERS, Limits
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.engines.prolog.terms import puzzle_term, read_answer, rules_term
from sumgolf_harness.engines.prolog.worker import QueryFailed, Worker

_RELATIONS = {  # each with the most numbers that it is worth asking about
    "prolog": ("fast:solution", MAX_NUMBERS),
    "prolog-naive": ("naive:naive_solution", 5),
}
_BATCH = 256


class PrologEngine(Engine):
    """`prolog` or `prolog-naive`, in a worker of its own."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._relation, self._most_numbers = _RELATIONS[name]
        self.worker = Worker()

    @property
    def inferences(self) -> int:
        """The running total of Prolog's inferences."""
        return self.worker.inferences

    @property
    def peak_memory(self) -> int:
        """The most bytes that the worker has held."""
        return self.worker.peak_memory

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        if len(puzzle.numbers) > self._most_numbers:
            return f"{self.name} takes at most {self._most_numbers} numbers"
        return None

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        answers: list[Answer] = []
        while len(answers) < len(puzzles):
            answers += self._ask(puzzles[len(answers) : len(answers) + _BATCH], rules, limits)
        return answers

    def close(self) -> None:
        self.worker.close()

    def _ask(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        """The answers to some puzzles, up to the first that ends the worker."""
        terms = ",".join(map(puzzle_term, puzzles))
        goal = f"print_answers({self._relation},{rules_term(rules)},[{terms}])"
        answers = []
        try:
            for line in self.worker.lines(("requests",), goal, limits, each=True):
                expression = read_answer(line.split())
                answers.append(Answer("solved", str(expression)) if expression else IMPOSSIBLE)
        except (LimitExceeded, QueryFailed) as error:
            answers.append(Answer("unknown", note=str(error)))
        return answers[: len(puzzles)]  # the worker may end after its last answer
