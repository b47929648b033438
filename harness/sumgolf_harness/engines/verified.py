"""No engine is trusted: every expression is read back and checked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from sumgolf.checking import verify
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine, Status

Standing: TypeAlias = Status | Literal["invalid", "skipped"]


class Finding(NamedTuple):
    """What an engine's answer comes to. Only `solved` has an expression, and it is verified."""

    standing: Standing
    expression: str | None = None
    note: str = ""

    @property
    def status(self) -> Status:
        """What may be reported about the puzzle."""
        return "unknown" if self.standing in ("invalid", "skipped") else self.standing


_IMPOSSIBLE = Finding("impossible")


def ask(engine: Engine, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Finding]:
    """One finding a puzzle. Those beyond the engine's reach are skipped."""
    excuses = [engine.out_of_reach(puzzle, rules) for puzzle in puzzles]
    asked = [puzzle for puzzle, excuse in zip(puzzles, excuses, strict=True) if excuse is None]
    answers = iter(engine.answers(asked, rules, limits) if asked else ())
    return [
        weigh(next(answers), puzzle, rules) if excuse is None else Finding("skipped", None, excuse)
        for puzzle, excuse in zip(puzzles, excuses, strict=True)
    ]


def weigh(answer: Answer, puzzle: Puzzle, rules: Rules) -> Finding:
    """Verify a claimed solution. The other claims cannot be checked one by one."""
    if answer is IMPOSSIBLE:
        return _IMPOSSIBLE
    if answer.status != "solved":
        return Finding(answer.status, None, answer.note)
    text = answer.expression or ""
    verdict = verify(text, puzzle, rules)
    if verdict:
        return Finding("solved", text)
    return Finding("invalid", None, f"answered {text[:200]!r}: {verdict.name}, {verdict.reason}")
