"""A golf entry for the contest hole, as an engine. It runs just as it does before the judge."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sumgolf.limits import Limits
from sumgolf.target.puzzle import Puzzle
from sumgolf.target.rules import CLASSIC, Rules
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.allowance import Allowance, Run
from sumgolf_harness.judge.cases import answer_lines, ending_text
from sumgolf_harness.judge.entries import locate
from sumgolf_harness.judge.holes import contest
from sumgolf_harness.judge.runner import NotAProgram, Program


class EntryEngine(Engine):
    """Raises InputError for an entry that cannot be read or compiled."""

    def __init__(self, path: Path, *, sandbox: bool = True) -> None:
        self._program = Program(locate(path), sandbox=sandbox)
        self.name = self._program.name
        self.tokens = self._program.count.tokens

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        if rules != CLASSIC:
            return "the contest hole has the classic rules"
        return contest.why_outside(puzzle)

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        allowance = Allowance(limits.seconds, limits.memory)
        return [answer for batch in _batches(puzzles) for answer in self._ask(batch, allowance)]

    def close(self) -> None:
        self._program.close()

    def _ask(self, batch: list[Puzzle], allowance: Allowance) -> list[Answer]:
        """One process for the batch; then one each for the puzzles that it left unanswered.

        So a puzzle gets the whole of its limits, and never suffers for its neighbour's crash.
        """
        run = self._program.run(contest_text(batch), allowance)
        if run.fault and run.fault.verdict == "CE":
            raise NotAProgram(run.fault.reason, self.name)
        lines = answer_lines(run)
        if len(batch) == 1:
            return [_sole_answer(lines, run)]
        if len(lines) > len(batch) or (len(lines) < len(batch) and run.fault is None):
            lines = []  # there is no telling which line answers which puzzle
        again = (self._ask([puzzle], allowance)[0] for puzzle in batch[len(lines) :])
        return [*map(_claim, lines), *again]


def _batches(puzzles: Sequence[Puzzle]) -> Iterator[list[Puzzle]]:
    """Runs of puzzles that ask no more of one process than the hole does."""
    batch: list[Puzzle] = []
    largest = 0
    for puzzle in puzzles:
        batch.append(puzzle)
        largest += len(puzzle.numbers) == contest.MOST_NUMBERS
        if len(batch) == contest.INSTANCES or largest == contest.LARGEST_INSTANCES:
            yield batch
            batch, largest = [], 0
    if batch:
        yield batch


def _sole_answer(lines: list[str], run: Run) -> Answer:
    if not lines or (run.fault and len(lines) > 1):
        return Answer("unknown", note=f"the entry {ending_text(run) or 'printed nothing'}")
    return _claim("\n".join(lines))


def _claim(line: str) -> Answer:
    """Whatever is not a status is offered as an expression, for the harness to verify."""
    if line == "unknown":
        return Answer("unknown", note="the entry gave up")
    return IMPOSSIBLE if line == "impossible" else Answer("solved", line)
