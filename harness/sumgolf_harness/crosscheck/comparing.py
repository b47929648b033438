"""Hold engines against each other, and settle each disagreement by evidence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Literal, NamedTuple, TypeAlias

from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.engines.interface import (
    BORNE_OUT,
    REFUTED,
    Engine,
    Status,
    VerifiedAnswer,
    ask,
)

Agreement: TypeAlias = Literal["agreed", "wrong", "skipped", "unknown", "alone"]
"""How an engine did on one puzzle. It is `alone` if nothing bears its answer out."""

_NO_ANSWER = ("skipped", "unknown")


class Settlement(NamedTuple):
    """What the engines' answers on one puzzle show, taken together."""

    status: Status
    expression: str | None
    outcomes: dict[str, Agreement]
    remarks: dict[str, str]

    @property
    def at_fault(self) -> list[str]:
        """The engines that the evidence shows to be wrong."""
        return [name for name, outcome in self.outcomes.items() if outcome == "wrong"]

    @property
    def compared(self) -> bool:
        """Whether at least two engines had an answer."""
        return sum(outcome not in _NO_ANSWER for outcome in self.outcomes.values()) >= 2


def settle(answers: Mapping[str, VerifiedAnswer]) -> Settlement:
    """A valid expression beats `impossible`, and an invalid one is wrong whatever others say."""
    solvers = [name for name, found in answers.items() if found.standing == "solved"]
    witness = min(solvers, key=lambda name: answers[name].note == BORNE_OUT, default=None)
    answered = sum(found.standing not in _NO_ANSWER for found in answers.values())
    proofs = sum(found.standing == "impossible" for found in answers.values())
    outcomes: dict[str, Agreement] = {}
    remarks = {name: found.note for name, found in answers.items() if found.note}
    for name, (standing, *_) in answers.items():
        if standing in ("skipped", "unknown"):
            outcomes[name] = standing
        elif standing == "invalid":
            outcomes[name] = "wrong"
        elif standing == "impossible" and witness:
            outcomes[name] = "wrong"
            finder = "the library" if answers[witness].note == BORNE_OUT else witness
            remarks[name] = f"says impossible, but {finder} found {answers[witness].expression}"
        else:
            outcomes[name] = "agreed" if (answered if witness else proofs) >= 2 else "alone"
    if witness:
        return Settlement("solved", answers[witness].expression, outcomes, remarks)
    proven = proofs or any(found.note == REFUTED for found in answers.values())
    return Settlement("impossible" if proven else "unknown", None, outcomes, remarks)


@dataclass
class EngineTotals:
    """One engine's outcomes and wall time so far."""

    outcomes: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0


class Crosscheck:
    """Some engines, and the running count of how they have done."""

    def __init__(self, engines: Sequence[Engine], rules: Rules, limits: Limits) -> None:
        self.engines = engines
        self.rules = rules
        self.limits = limits
        self.totals = {engine.name: EngineTotals() for engine in engines}
        self.counts = Counter(instances=0, compared=0, disagreements=0)

    def run(self, puzzles: Sequence[Puzzle]) -> list[Settlement]:
        """Put the puzzles to every engine."""
        columns = []
        for engine in self.engines:
            start = perf_counter()
            columns.append(ask(engine, puzzles, self.rules, self.limits))
            self.totals[engine.name].seconds += perf_counter() - start
        settlements = [
            settle(dict(zip(self.totals, row, strict=True))) for row in zip(*columns, strict=True)
        ]
        for settlement in settlements:
            wrong = int(bool(settlement.at_fault))
            self.counts.update(instances=1, compared=int(settlement.compared), disagreements=wrong)
            for name, outcome in settlement.outcomes.items():
                self.totals[name].outcomes[outcome] += 1
        return settlements
