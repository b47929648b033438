"""How a cross-check is shown: a line an instance, the evidence of each fault, and a table."""

from collections.abc import Mapping, Sequence

from sumgolf_harness.cli.output import emit, json_line, note, table
from sumgolf_harness.engines.crosscheck import Settlement, Tally
from sumgolf_harness.formats.rows import Row
from sumgolf_harness.formats.writing import contest_text

_ALWAYS_SHOWN = ("agreed", "skipped")
_SHOWN_IF_ANY = ("wrong", "unknown", "alone")


def show_instance(row: Row, settlement: Settlement, *, quiet: bool, as_json: bool) -> None:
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


def show_totals(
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
    return f"{'agreed' if settlement.compared else 'skipped':7} {question:24} {answer}{skipped}"
