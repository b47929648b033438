"""The totals that end `check`: the count of each verdict, and pass@k."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from sumgolf_harness.cli.output import counted
from sumgolf_harness.formats.writing import percent


class Totals:
    """How many answers got each verdict, and how many rows had so many right of so many."""

    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self._rows: Counter[tuple[int, int]] = Counter()

    def add(self, verdicts: list[str]) -> None:
        """Count a row's samples. A row that could not be read has no part in pass@k."""
        for name in verdicts:
            self.verdicts[name] += 1
        if verdicts != ["error"]:
            self._rows[len(verdicts), verdicts.count("correct")] += 1

    @property
    def fewest_samples(self) -> int:
        return min((samples for samples, _ in self._rows), default=0)

    def _chance(self, k: int) -> Fraction | None:
        """That k of a row's samples, drawn without replacement, hold a right one; its mean."""
        if k > self.fewest_samples:
            return None
        misses = (
            rows * Fraction(comb(samples - right, k), comb(samples, k))
            for (samples, right), rows in self._rows.items()
        )
        return 1 - sum(misses, Fraction()) / self._rows.total()

    def pass_at(self, ks: Sequence[int]) -> dict[str, float | None]:
        """The unbiased pass@k for each k; None where some row has too few samples."""
        return {str(k): None if (chance := self._chance(k)) is None else float(chance) for k in ks}

    def summary(self, ks: Sequence[int], share: bool = False) -> str:
        """The totals on one line, with the share that is correct if asked."""
        total = self.verdicts.total()
        parts = [f"{total} checked: {counted(self.verdicts, 'correct')}"]
        if share and not ks:
            parts.append(f"{percent(self.verdicts['correct'], total)} right")
        for k in ks:
            if (chance := self._chance(k)) is not None:
                parts.append(f"pass@{k} {percent(*chance.as_integer_ratio())}")
        return "; ".join(parts)
