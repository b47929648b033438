"""How a cross-check is shown: a line an instance, the evidence of each fault, and a table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sumgolf.errors import InputError
from sumgolf_harness.cli.exits import Exit, worst
from sumgolf_harness.cli.output import emit, json_line, note, table
from sumgolf_harness.engines.batches import Batcher
from sumgolf_harness.engines.crosscheck import Crosscheck, Settlement, Tally
from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.engines.triangle import Comparison
from sumgolf_harness.formats.rows import Row, RowOrError
from sumgolf_harness.formats.writing import contest_text

_ALWAYS_SHOWN = ("agreed", "skipped")
_SHOWN_IF_ANY = ("wrong", "unknown", "alone")


class Report:
    """Feeds rows to a cross-check, prints what it finds, and keeps the exit code."""

    def __init__(self, crosscheck: Crosscheck, quiet: bool, as_json: bool) -> None:
        self.crosscheck = crosscheck
        self.quiet = quiet
        self.as_json = as_json
        self.batcher = Batcher(Engine.batch_size, self._compare)
        self.code = Exit.DONE

    def run(self, rows: Iterable[RowOrError]) -> Exit:
        """Compare all the rows, or those before an error in the input, and show the totals."""
        try:
            self.batcher.feed(rows)
        except InputError as error:
            if not self.crosscheck.instances:
                raise
            self._bad_input(error)
        done = self.crosscheck
        tokens = {engine.name: engine.tokens for engine in done.engines if engine.tokens}
        totals = {
            "instances": done.instances,
            "compared": done.compared,
            "disagreements": done.disagreements,
        }
        _show_totals(done.tallies, tokens, totals, as_json=self.as_json)
        if not done.compared:
            note("sumgolf: nothing was compared: no instance had answers from two engines")
        unfinished = not done.compared or any(t.outcomes["unknown"] for t in done.tallies.values())
        return worst(
            self.code,
            Exit.WRONG if done.disagreements else Exit.DONE,
            Exit.UNFINISHED if unfinished else Exit.DONE,
        )

    def _compare(self, rows: list[RowOrError]) -> None:
        settled = iter(self.crosscheck.run([row.puzzle for row in rows if isinstance(row, Row)]))
        for row in rows:
            if isinstance(row, Row):
                _show_instance(row, next(settled), quiet=self.quiet, as_json=self.as_json)
            else:
                emit(
                    json_line({"status": "error", "reason": str(row)}) if self.as_json else "error"
                )
                self._bad_input(row)

    def _bad_input(self, error: InputError) -> None:
        note(str(error))
        self.code = Exit.BAD_INPUT


def show_triangle(comparison: Comparison, *, as_json: bool) -> Exit:
    """Print the faults in the engines' solutions of a triangle, and the totals."""
    runs, instances, faults = comparison
    for fault in faults:
        emit(json_line(fault._asdict()) if as_json else f"# DISAGREEMENT: {fault}")
    tallies = {}
    for run in runs:
        wrong = [fault.slots for fault in faults if fault.engine == run.engine]
        agreed = len(set(run.members) - set(wrong))
        tallies[run.engine] = Tally(Counter(agreed=agreed, wrong=len(wrong)), run.seconds)
    totals = {"instances": instances, "compared": instances, "disagreements": len(faults)}
    _show_totals(tallies, {}, totals, as_json=as_json)
    return Exit.WRONG if faults else Exit.DONE


def _show_instance(row: Row, settlement: Settlement, *, quiet: bool, as_json: bool) -> None:
    """Print one instance. A disagreement is a contest file, with the evidence as comments."""
    for name, outcome in settlement.outcomes.items():
        if outcome == "unknown":
            note(row.about(f"{name}: unknown: {settlement.remarks.get(name, 'it gave up')}"))
    if quiet and not settlement.at_fault:
        return
    if as_json:
        emit(json_line({**row.puzzle._asdict(), **settlement._asdict()}))
    elif settlement.at_fault:
        for name in settlement.at_fault:
            emit(f"# DISAGREEMENT: {name} is at fault: it {settlement.remarks[name]}")
        emit(contest_text([row.puzzle]).rstrip())
    else:
        emit(_line(row, settlement))


def _show_totals(
    tallies: Mapping[str, Tally],
    tokens: Mapping[str, int],
    totals: Mapping[str, int],
    *,
    as_json: bool,
) -> None:
    """Print the table of engines under the totals; in JSON, both are the last line."""
    seen = [kind for kind in _SHOWN_IF_ANY if any(t.outcomes[kind] for t in tallies.values())]
    kinds: Sequence[str] = (*_ALWAYS_SHOWN, *_SHOWN_IF_ANY) if as_json else (*_ALWAYS_SHOWN, *seen)
    rows = [
        {
            "engine": name,
            **{kind: tally.outcomes[kind] for kind in kinds},
            "seconds": round(tally.seconds, 3) if as_json else f"{tally.seconds:.2f}",
            "tokens": tokens.get(name, None if as_json else "-"),
        }
        for name, tally in tallies.items()
    ]
    if as_json:
        emit(json_line({**totals, "engines": rows}))
        return
    emit(", ".join(f"{name}: {count}" for name, count in totals.items()))
    emit()
    emit(table(list(rows[0]), [list(row.values()) for row in rows]))


def _line(row: Row, settlement: Settlement) -> str:
    numbers, target = row.puzzle
    absent = [name for name, outcome in settlement.outcomes.items() if outcome == "skipped"]
    question = f"{' '.join(map(str, numbers))} -> {target}"
    answer = settlement.expression or settlement.status
    skipped = f"  (skipped by {', '.join(absent)})" if absent else ""
    outcomes = settlement.outcomes.values()
    label = next(kind for kind in ("agreed", "unknown", "skipped") if kind in outcomes)
    return f"{label:7} {question:24} {answer}{skipped}"
