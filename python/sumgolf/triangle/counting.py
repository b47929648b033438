"""Count the classes without listing them: tabulate each half of the numbers, and join the halves.

The upper half is tabulated negated, from the far end, so that a deal of the lower half and one of
the upper balance exactly when they have the same differences of weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sumgolf.triangle.effort import Effort
from sumgolf.triangle.plan import Deal, Share, Step, plan, predecessors
from sumgolf.triangle.puzzle import Triangle
from sumgolf.triangle.tables import Table, blank_tables


@dataclass(frozen=True, slots=True)
class Level:
    """The tables of all deals of the first so many numbers, by canonical share."""

    deal: Deal
    tables: dict[Share, Table]

    def table(self, share: Share) -> Table | None:
        """The table of any share, or None if it cannot lead to a solution."""
        canonical, order = self.deal.canonical(share)
        return self.tables[canonical].reordered(order) if canonical in self.tables else None


def counting(triangle: Triangle, effort: Effort) -> int:
    """Count without listing. A size that would not fit in the memory limit is refused at once."""
    steps = plan(triangle, effort)
    effort.total = sum(step.cells for step in (*steps.lower, *steps.upper, steps.lower[-1]))
    if steps.upper:
        upper = _tabulate(steps.upper, effort)
        return _join(_tabulate(steps.lower, effort), upper, 0, effort)
    # With three equal sides, the negated numbers have the same tables but for a shift.
    numbers = triangle.numbers
    upper = _tabulate(steps.lower[: len(numbers) // 2 + 1], effort)
    lower = _advance(upper, steps.lower[-1], effort) if len(numbers) % 2 else upper
    return _join(lower, upper, -numbers[0] - numbers[-1], effort)


def _tabulate(steps: Sequence[Step], effort: Effort) -> Level:
    """Deal the numbers one by one, keeping only the latest level."""
    level = _blank(steps[0])
    for table in level.tables.values():
        table.cells.fill(1)  # there is one way to deal nothing
    for step in steps[1:]:
        level = _advance(level, step, effort)
    return level


def _advance(before: Level, step: Step, effort: Effort) -> Level:
    """Deal one more number: a table is the sum of up to six earlier ones, each shifted."""
    level, number = _blank(step), step.deal.numbers[step.dealt - 1]
    for share, table in effort.examine(level.tables.items()):
        for earlier, side, sign in predecessors(share):
            if source := before.table(earlier):
                table.add(source.shifted([sign * number * (each == side) for each in range(3)]))
        effort.advance(table.window.size)
    return level


def _join(lower: Level, upper: Level, shift: int, effort: Effort) -> int:
    """The classes: pairs of deals that balance, with `shift` added to each number of the upper."""
    classes = 0
    for share, table in lower.tables.items():
        rest = lower.deal.rest(share)
        if other := upper.table(rest):
            other = other.shifted([shift * (interior - corner) for interior, corner in rest])
            # Each class shows once for every symmetry that keeps the share.
            classes += table.dot(other) // lower.deal.symmetries(share)
        effort.advance(table.window.size)
    return classes


def _blank(step: Step) -> Level:
    tables = blank_tables(list(step.windows.values()), step.largest)
    return Level(step.deal, dict(zip(step.windows, tables, strict=True)))
