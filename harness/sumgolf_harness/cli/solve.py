"""`sumgolf solve`. A batch is answered and worded in a worker, so printing scales too."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import click

import sumgolf
from sumgolf.checking.matching import as_played
from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers.choice import SOLVERS
from sumgolf_harness.cli import options
from sumgolf_harness.cli.inputs import PuzzleCommand, is_one_puzzle, read_arguments, reading_options
from sumgolf_harness.cli.output import Exit, counted, emit, json_line, note, worst
from sumgolf_harness.engines.batches import Dispatcher
from sumgolf_harness.engines.interface import (
    Answer,
    Engine,
    Status,
    VerifiedAnswer,
    ask,
    verify_answer,
)
from sumgolf_harness.engines.registry import ENGINES, open_engine
from sumgolf_harness.formats.rows import ReadOptions, Row, RowOrError

if TYPE_CHECKING:
    from sumgolf.distinct.listing import Distinct

_ERROR = {"numbers": None, "target": None, "status": "error", "expression": None}

_Printed: TypeAlias = tuple[list[str], list[str], Exit, Counter[str]]
"""A batch's texts for stdout, its notes for stderr, its exit code, and its count of each status."""


class Request(NamedTuple):
    """What was asked about each puzzle."""

    rules: Rules
    distinct: "Distinct | None" = None
    closest: bool = False
    explain: bool = False
    as_json: bool = False

    def printed(self, engine: Engine, rows: list[RowOrError], limits: Limits) -> _Printed:
        """Answer a batch, and word the answers."""
        puzzles = [row.puzzle for row in rows if isinstance(row, Row)]
        if self.distinct or self.closest:
            answers: Iterator[VerifiedAnswer] = (
                self._from_library(puzzle, limits) for puzzle in puzzles
            )
        else:
            verified = ask(engine, puzzles, self.rules, limits)
            if not (self.explain or self.as_json or len(puzzles) < len(rows)):
                lines = [answer.expression or answer.status for answer in verified]
                if "unknown" not in lines:  # the usual batch, with nothing to add
                    proofs = lines.count("impossible")
                    return (
                        lines,
                        [],
                        Exit.DONE,
                        Counter(solved=len(lines) - proofs, impossible=proofs),
                    )
            answers = iter(verified)
        texts, notes, codes = [], [], set()
        counts = Counter(error=len(rows) - len(puzzles))
        for row in rows:
            if isinstance(row, InputError):
                texts.append(json_line({**_ERROR, "reason": str(row)}) if self.as_json else "error")
                notes.append(str(row))
                codes.add(Exit.BAD_INPUT)
                continue
            answer = next(answers)
            counts[answer.status] += 1
            texts.append(
                self._json(row.puzzle, answer) if self.as_json else self._text(row.puzzle, answer)
            )
            if answer.status == "unknown":
                wrong = answer.standing == "invalid"
                cause = f"{engine.name} " if wrong else "unknown: "
                best = f"; the best so far is {answer.expression} = {answer.value}"
                notes.append(row.about(cause + answer.note + best * (answer.value is not None)))
                codes.add(Exit.WRONG if wrong else Exit.UNFINISHED)
        return texts, notes, worst(*codes), counts

    def _from_library(self, puzzle: Puzzle, limits: Limits) -> VerifiedAnswer:
        try:
            return self._nearest(puzzle, limits) if self.closest else self._every(puzzle, limits)
        except LimitExceeded as limit:
            return VerifiedAnswer("unknown", note=str(limit))

    def _every(self, puzzle: Puzzle, limits: Limits) -> VerifiedAnswer:
        assert self.distinct is not None
        budget = Budget(limits)  # verifying a long list takes longer than making it
        texts = []
        for found in sumgolf.solutions(*puzzle, self.rules, distinct=self.distinct, limits=limits):
            budget.spend()
            texts.append(str(found))
            answer = verify_answer(Answer("solved", texts[-1]), puzzle, self.rules)
            if answer.standing == "invalid":
                return answer
        if not texts:
            return VerifiedAnswer("impossible")
        return VerifiedAnswer("solved", texts[0], solutions=texts)

    def _nearest(self, puzzle: Puzzle, limits: Limits) -> VerifiedAnswer:
        try:
            found, limit = sumgolf.closest(*puzzle, self.rules, limits=limits), ""
        except LimitExceeded as error:
            if error.best is None:
                raise
            found, limit = error.best, str(error)
        if found is None:
            return VerifiedAnswer("impossible")
        value = found.value
        answer = verify_answer(
            Answer("solved", str(found)), puzzle._replace(target=value), self.rules
        )
        if answer.standing == "invalid":
            return answer
        proved: Status = "solved" if value == puzzle.target else "impossible"
        return VerifiedAnswer("unknown" if limit else proved, answer.expression, limit, value=value)

    def _text(self, puzzle: Puzzle, answer: VerifiedAnswer) -> str:
        expression = answer.expression
        if expression is None or answer.status == "unknown":
            return answer.status
        if not (self.distinct or self.closest or self.explain):
            return expression
        lines, indent = [], "  " if self.distinct else ""
        for text in answer.solutions or [expression]:
            lines.append(f"{text} = {answer.value}" if self.closest else text)
            if self.explain:
                lines.extend(indent + step for step in self._steps(puzzle, text))
        return "\n".join(lines)

    def _json(self, puzzle: Puzzle, answer: VerifiedAnswer) -> str:
        expression = answer.expression
        record: dict[str, object] = {
            "numbers": puzzle.numbers,
            "target": puzzle.target,
            "status": answer.status,
            "expression": expression,
        }
        if self.distinct:
            record["solutions"] = answer.solutions
        if self.closest:
            record["value"] = answer.value
        if self.explain:
            record["steps"] = self._steps(puzzle, expression) if expression else []
        if answer.status == "unknown":
            record["reason"] = answer.note
        return json_line(record)

    def _steps(self, puzzle: Puzzle, text: str) -> list[str]:
        """The steps of the expression as it is printed."""
        return [str(step) for step in as_played(text, puzzle.numbers, self.rules).steps()]


@click.command(cls=PuzzleCommand)
@click.argument("arguments", nargs=-1, metavar="[FILE...|NUMBER...]")
@options.rules_options()
@options.engine_option
@click.option("--all", "every", is_flag=True, help="List the different solutions, simplest first.")
@click.option(
    "--distinct",
    type=click.Choice(["human", "algebraic"]),
    help="Which solutions count as different; implies --all.  [default: human]",
)
@click.option("--closest", is_flag=True, help="Make the nearest value, the lower on a tie.")
@click.option("--explain", is_flag=True, help="Print the steps, one a line.")
@reading_options
@options.jobs_option
@options.limits_options
@options.sandbox_option
@options.json_option
def command(
    arguments: tuple[str, ...],
    rules: Rules,
    engine: str,
    every: bool,
    distinct: "Distinct | None",
    closest: bool,
    explain: bool,
    reading: ReadOptions,
    jobs: int,
    limits: Limits,
    sandbox: bool,
    as_json: bool,
) -> Exit:
    """Answer puzzles: an expression, `impossible` or `unknown`.

    The input is contest files or tables (stdin by default), or one hand of numbers and cards.

    \b
    Examples:
      sumgolf solve 3 3 8 8
      sumgolf solve 2 5 6 6 --target 17 --explain
      sumgolf solve --rules countdown --closest 1 1 2 2 3 3 --target 999
      sumgolf solve --engine prolog examples/contest.in
    """
    if every and distinct is None:
        distinct = "human"
    if distinct and closest:
        listing = "--all" if every else "--distinct"
        raise click.UsageError(f"{listing} and --closest ask different things; choose one")
    if (distinct or closest) and engine != "auto":
        if engine not in SOLVERS:
            raise click.UsageError(
                f"--all and --closest are the library's work, not that of {engine}"
            )
        search = "closest" if closest else "solutions"
        note(f"sumgolf: the library's {search}() answers this, not the {engine} engine")
    gap = "\n" if (distinct or explain) and not as_json else ""
    codes: set[Exit] = set()
    totals: Counter[str] = Counter()

    def show(printed: _Printed) -> None:
        """Print a batch, with a blank line between instances that take several lines."""
        texts, notes, code, counts = printed
        emit(gap * bool(codes) + f"\n{gap}".join(texts))
        for text in notes:
            note(text)
        codes.add(code)
        totals.update(counts)

    opener = partial(ENGINES.get(engine) or partial(open_engine, sandbox=sandbox), engine)
    request = Request(rules, distinct, closest, explain, as_json)
    dispatcher = Dispatcher(opener, request.printed, replace(limits, threads=jobs), show)
    dispatcher.run(read_arguments(arguments, reading._replace(rules=rules), dispatcher.catch_up))
    if totals and arguments and not is_one_puzzle(arguments):
        note(f"{totals.total()} answered: {counted(+totals, 'solved')}")
    return worst(*codes)
