"""A golf entry as an engine. It runs just as it does before the judge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sumgolf.checking import read_expression, verify
from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import EVERY_RULE, Rules
from sumgolf.limits import Limits
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.judge.cases import Hole, answer_lines
from sumgolf_harness.judge.entries import filed_under, locate
from sumgolf_harness.judge.holes import DEFAULT_HOLE, HOLES
from sumgolf_harness.judge.program import NotAProgram, Program
from sumgolf_harness.processes.runs import RunLimits, ending_text


class EntryEngine(Engine):
    """An entry for `hole`, unless its folder names another. A bad one raises InputError."""

    supports = EVERY_RULE  # its hole says which

    def __init__(self, path: Path, *, sandbox: bool = True, hole: str = DEFAULT_HOLE) -> None:
        hole = filed_under(path, HOLES) or hole
        self._hole = HOLES[hole]
        if self._hole.instance is None:
            raise InputError(f"an entry for the {hole} hole solves no target puzzles", str(path))
        self._instance = self._hole.instance
        self._program = Program(locate(path), sandbox=sandbox)
        self.name = self._program.name
        self.tokens = self._program.count.tokens
        self.peak_memory: int = 0

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        return self._hole.why_outside(puzzle, rules)

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        allowed = replace(self._hole.limits, seconds=limits.seconds, memory=limits.memory)
        batches = _batches(puzzles, self._hole)
        claims = (claim for batch in batches for claim in self._ask(batch, allowed))
        return [_tidied(*pair, rules) for pair in zip(claims, puzzles, strict=True)]

    def close(self) -> None:
        self._program.close()

    def _ask(self, batch: list[Puzzle], limits: RunLimits) -> list[Answer]:
        """One process for the batch; then one each for the puzzles that it left unanswered.

        So a puzzle gets the whole of its limits, and never suffers for its neighbour's crash.
        """
        run = self._program.run("".join(map(self._instance, batch)), limits)
        self.peak_memory = max(self.peak_memory, run.peak_memory)
        if run.fault and run.fault.kind == "CE":
            raise NotAProgram(run.fault.reason, self.name)
        lines = answer_lines(run)
        if len(batch) == 1:
            if lines and not (run.fault and len(lines) > 1):
                return [_claim("\n".join(lines))]
            return [Answer("unknown", note=f"the entry {ending_text(run) or 'printed nothing'}")]
        if len(lines) > len(batch) or (len(lines) < len(batch) and run.fault is None):
            lines = []  # there is no telling which line answers which puzzle
        again = (self._ask([puzzle], limits)[0] for puzzle in batch[len(lines) :])
        return [*map(_claim, lines), *again]


def _batches(puzzles: Sequence[Puzzle], hole: Hole) -> Iterator[list[Puzzle]]:
    """Runs of puzzles that ask no more of one process than the hole does."""
    batch: list[Puzzle] = []
    for puzzle in puzzles:
        batch.append(puzzle)
        if hole.is_full(batch):
            yield batch
            batch = []
    if batch:
        yield batch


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
