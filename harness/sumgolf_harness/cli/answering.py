"""What `solve` prints for a batch of rows. This runs in the workers, so printing scales too."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import sumgolf
from sumgolf import checking
from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.cli.exits import Exit, worst
from sumgolf_harness.cli.output import json_line
from sumgolf_harness.engines.interface import Answer, Engine, Status
from sumgolf_harness.engines.verified import Finding, ask, weigh
from sumgolf_harness.formats.rows import Row, RowOrError

if TYPE_CHECKING:
    from sumgolf.distinct.listing import Distinct


class Printout(NamedTuple):
    """Each row's text, the notes for stderr, and the exit code that they call for."""

    texts: list[str]
    notes: list[str]
    code: Exit


class Result(NamedTuple):
    """A finding, with every solution for `--all` or the value reached for `--closest`."""

    finding: Finding
    solutions: Sequence[str] = ()
    value: Value | None = None


class Request(NamedTuple):
    """What was asked about each puzzle."""

    rules: Rules
    distinct: "Distinct | None" = None
    closest: bool = False
    explain: bool = False
    as_json: bool = False

    def __call__(self, engine: Engine, /, rows: list[RowOrError], limits: Limits) -> Printout:
        puzzles = [row.puzzle for row in rows if isinstance(row, Row)]
        if self.distinct or self.closest:
            results = (self._from_library(puzzle, limits) for puzzle in puzzles)
        else:
            findings = ask(engine, puzzles, self.rules, limits)
            if not (self.explain or self.as_json or len(puzzles) < len(rows)):
                lines = [finding.expression or finding.status for finding in findings]
                if "unknown" not in lines:  # the usual batch, with nothing to add
                    return Printout(lines, [], Exit.DONE)
            results = (Result(finding) for finding in findings)
        texts, notes, codes = [], [], set()
        for row in rows:
            if isinstance(row, InputError):
                texts.append(_error_json(row) if self.as_json else "error")
                notes.append(str(row))
                codes.add(Exit.BAD_INPUT)
                continue
            result = next(results)
            texts.append(self._json(row.puzzle, result) if self.as_json else self._text(result))
            if result.finding.status == "unknown":
                wrong = result.finding.standing == "invalid"
                cause = f"{engine.name} " if wrong else "unknown: "
                notes.append(row.about(cause + result.finding.note))
                codes.add(Exit.WRONG if wrong else Exit.UNFINISHED)
        return Printout(texts, notes, worst(*codes))

    def _from_library(self, puzzle: Puzzle, limits: Limits) -> Result:
        try:
            return self._nearest(puzzle, limits) if self.closest else self._every(puzzle, limits)
        except LimitExceeded as limit:
            return Result(Finding("unknown", note=str(limit)))

    def _every(self, puzzle: Puzzle, limits: Limits) -> Result:
        assert self.distinct is not None
        found = sumgolf.solutions(*puzzle, self.rules, distinct=self.distinct, limits=limits)
        texts = [str(expression) for expression in found]
        findings = [weigh(Answer("solved", text), puzzle, self.rules) for text in texts]
        invalid = [finding for finding in findings if finding.standing == "invalid"]
        if invalid or not findings:
            return Result(invalid[0] if invalid else Finding("impossible"))
        return Result(findings[0], texts)

    def _nearest(self, puzzle: Puzzle, limits: Limits) -> Result:
        found = sumgolf.closest(*puzzle, self.rules, limits=limits)
        if found is None:
            return Result(Finding("impossible"))
        value = found.value
        finding = weigh(Answer("solved", str(found)), puzzle._replace(target=value), self.rules)
        if finding.standing == "invalid":
            return Result(finding)
        standing: Status = "solved" if value == puzzle.target else "impossible"
        return Result(Finding(standing, finding.expression), value=value)

    def _text(self, result: Result) -> str:
        expression = result.finding.expression
        if expression is None:
            return result.finding.status
        if not (self.distinct or self.closest or self.explain):
            return expression
        lines, indent = [], "  " if self.distinct else ""
        for text in result.solutions or [expression]:
            lines.append(f"{text} = {result.value}" if self.closest else text)
            if self.explain:
                lines.extend(indent + step for step in _steps(text))
        return "\n".join(lines)

    def _json(self, puzzle: Puzzle, result: Result) -> str:
        expression = result.finding.expression
        record: dict[str, object] = {
            "numbers": puzzle.numbers,
            "target": puzzle.target,
            "status": result.finding.status,
            "expression": expression,
        }
        if self.distinct:
            record["solutions"] = result.solutions
        if self.closest:
            record["value"] = result.value
        if self.explain:
            record["steps"] = _steps(expression) if expression else []
        if result.finding.status == "unknown":
            record["reason"] = result.finding.note
        return json_line(record)


def _steps(text: str) -> list[str]:
    """The steps of the expression as it is printed."""
    return [str(step) for step in checking.read_expression(text).steps()]


def _error_json(error: InputError) -> str:
    empty = {"numbers": None, "target": None, "status": "error", "expression": None}
    return json_line({**empty, "reason": str(error)})
