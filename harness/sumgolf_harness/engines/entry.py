"""A golf entry as an engine. It runs just as it does before the judge."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sumgolf.checking import read_expression, verify
from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.judge.allowance import Allowance, Run
from sumgolf_harness.judge.cases import answer_lines, ending_text
from sumgolf_harness.judge.entries import locate
from sumgolf_harness.judge.holes import DEFAULT_HOLE, PuzzleHole, contest, filed_under, hole_module
from sumgolf_harness.judge.runner import NotAProgram, Program


class EntryEngine(Engine):
    """An entry for `hole`, unless its folder names another. A bad one raises InputError."""

    def __init__(self, path: Path, *, sandbox: bool = True, hole: str = DEFAULT_HOLE) -> None:
        hole = filed_under(path) or hole
        module = hole_module(hole)
        if not isinstance(module, PuzzleHole):
            raise InputError(f"an entry for the {hole} hole solves no target puzzles", str(path))
        self._hole: PuzzleHole = module
        self._program = Program(locate(path), sandbox=sandbox)
        self.name = self._program.name
        self.tokens = self._program.count.tokens
        self.peak_memory = 0

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        return self._hole.why_outside(puzzle, rules)

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        allowance = Allowance(limits.seconds, limits.memory)
        claims = (claim for batch in _batches(puzzles) for claim in self._ask(batch, allowance))
        return [_tidied(*pair, rules) for pair in zip(claims, puzzles, strict=True)]

    def close(self) -> None:
        self._program.close()

    def _ask(self, batch: list[Puzzle], allowance: Allowance) -> list[Answer]:
        """One process for the batch; then one each for the puzzles that it left unanswered.

        So a puzzle gets the whole of its limits, and never suffers for its neighbour's crash.
        """
        run = self._program.run("".join(map(self._hole.instance, batch)), allowance)
        self.peak_memory = max(self.peak_memory, run.peak_memory)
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


def _tidied(claim: Answer, puzzle: Puzzle, rules: Rules) -> Answer:
    """A right answer loses its spare parentheses and spaces; a wrong one stays as evidence."""
    if claim.expression and verify(claim.expression, puzzle, rules):
        return Answer("solved", str(read_expression(claim.expression)))
    return claim
