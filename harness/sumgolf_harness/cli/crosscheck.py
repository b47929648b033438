"""`sumgolf crosscheck`: a line an instance, the evidence of each fault, and a table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack

import click
from click.core import ParameterSource

from sumgolf.clock import clock_puzzle, displays
from sumgolf.errors import InputError
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf.triangle import Triangle
from sumgolf_harness.cli import options
from sumgolf_harness.cli.inputs import PuzzleCommand, read_arguments, reading_options
from sumgolf_harness.cli.output import Exit, emit, json_line, note, table, worst
from sumgolf_harness.cli.triangle import triangle_options
from sumgolf_harness.crosscheck.comparing import Crosscheck, EngineTotals, Settlement
from sumgolf_harness.crosscheck.samples import random_puzzles
from sumgolf_harness.crosscheck.triangle import Comparison, crosscheck_triangle
from sumgolf_harness.engines.batches import Batcher
from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.engines.registry import open_engine, triangle_engines
from sumgolf_harness.formats.rows import ReadOptions, Row, RowOrError
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.entries import BUNDLE
from sumgolf_harness.processes.programs import CannotRun

DEFAULT_ENGINES = {
    "target": ("python", "prolog", str(BUNDLE / "contest" / "short.py")),
    "clock": ("python", "prolog"),
    "triangle": ("python", "prolog"),
}
_ALWAYS_SHOWN = ("agreed", "skipped")
_SHOWN_IF_ANY = ("wrong", "unknown", "alone")
_READING_OPTIONS = ("--target", "--format", "--numbers-field", "--target-field", "--fractions")


@click.command(cls=PuzzleCommand)
@click.argument("arguments", nargs=-1, metavar="[FILE...|NUMBER...]")
@click.option(
    "--engines",
    metavar="A,B",
    help="Engines and golf entries to compare.  [default: python, prolog and the Python entry]",
)
@click.option(
    "--random", "count", type=click.IntRange(1), metavar="N", help="Use N random puzzles."
)
@click.option("--seed", type=int, default=0, help="The seed for --random.")
@click.option(
    "--puzzle",
    type=click.Choice(list(DEFAULT_ENGINES)),
    default="target",
    help="`clock` compares every display, and `triangle` every canonical solution.",
)
@click.option("--quiet", "-q", is_flag=True, help="List only the disagreements.")
@options.rules_options(None)
@reading_options
@triangle_options
@options.limits_options
@options.sandbox_option
@options.json_option
def command(
    arguments: tuple[str, ...],
    engines: str | None,
    count: int | None,
    seed: int,
    puzzle: str,
    quiet: bool,
    rules: Callable[[str], Rules],
    reading: ReadOptions,
    triangle: Triangle,
    limits: Limits,
    sandbox: bool,
    as_json: bool,
) -> Exit:
    """Hold engines against each other on the same puzzles.

    Every expression is verified, and a valid one beats `impossible`.

    \b
    Examples:
      sumgolf crosscheck examples/contest.in
      sumgolf crosscheck --engines reference,prolog --random 500 --seed 7 --rules countdown
      sumgolf crosscheck --puzzle clock
      sumgolf crosscheck --puzzle triangle --sides 3,4,5
    """
    _refuse_conflicts(puzzle, arguments, count)
    names = options.names_in(engines) if engines is not None else DEFAULT_ENGINES[puzzle]
    if puzzle == "triangle" and not set(names) <= set(triangle_engines()):
        raise click.UsageError(f"the triangle's engines are {' and '.join(triangle_engines())}")
    hole, game = ("clock", "clock") if puzzle == "clock" else ("contest", "classic")
    with ExitStack() as stack:
        opened = _open(names, stack, optional=engines is None, sandbox=sandbox, hole=hole)
        if puzzle == "triangle":
            return _show_triangle(crosscheck_triangle(opened, triangle, limits), as_json=as_json)
        generated = puzzle == "clock" or bool(count)
        report = Report(Crosscheck(opened, rules(game), limits), quiet or generated, as_json)
        if generated:
            made = random_puzzles(count, seed) if count else map(clock_puzzle, displays())
            return report.run(map(Row, made))
        return report.run(read_arguments(arguments, reading, on_wait=report.batcher.flush))


def _refuse_conflicts(puzzle: str, arguments: tuple[str, ...], count: int | None) -> None:
    if bool(arguments) + bool(count) + (puzzle != "target") > 1:
        raise click.UsageError("choose one source of puzzles: files, --random or --puzzle")
    context = click.get_current_context()
    given = [
        parameter.opts[0]
        for parameter in context.command.params
        if context.get_parameter_source(parameter.name or "") != ParameterSource.DEFAULT
    ]
    for names, applies, place in [
        (("--sides", "--first"), puzzle == "triangle", "--puzzle triangle"),
        (("--seed",), bool(count), "--random N"),
        (_READING_OPTIONS, puzzle == "target" and not count, "files or numbers"),
        (options.RULE_FLAGS, puzzle != "triangle", "target puzzles and the clock"),
    ]:
        if not applies and (misplaced := [name for name in given if name in names]):
            raise click.UsageError(f"{misplaced[0]} goes with {place}")


def _open(
    names: Iterable[str], stack: ExitStack, *, optional: bool, sandbox: bool, hole: str
) -> list[Engine]:
    """The engines. One that nobody asked for by name is left out if it is not installed."""
    opened = {}
    for name in names:
        try:
            engine = stack.enter_context(open_engine(name, sandbox=sandbox, hole=hole))
            opened[engine.name] = engine
        except CannotRun as missing:
            if not optional:
                raise
            note(f"sumgolf: going on without {name}: {missing}")
    if len(opened) < 2:
        raise CannotRun(f"a cross-check needs two different engines, and has {len(opened)}")
    return list(opened.values())


class Report:
    """Feeds rows to a cross-check, prints what it finds, and keeps the exit code."""

    def __init__(self, crosscheck: Crosscheck, quiet: bool, as_json: bool) -> None:
        self.crosscheck = crosscheck
        self.quiet = quiet
        self.as_json = as_json
        self.batcher = Batcher(Engine.batch_size, self._compare)
        self.code = Exit.DONE

    def run(self, rows: Iterable[RowOrError]) -> Exit:
        """Compare all the rows, or those before an error in the input, and show the counts."""
        try:
            self.batcher.feed(rows)
        except InputError as error:
            if not self.crosscheck.counts["instances"]:
                raise
            self._bad_input(error)
        done = self.crosscheck
        tokens = {engine.name: engine.tokens for engine in done.engines if engine.tokens}
        _show_totals(done.totals, tokens, done.counts, as_json=self.as_json)
        codes = [Exit.UNFINISHED for total in done.totals.values() if total.outcomes["unknown"]]
        if not done.counts["compared"]:
            note("sumgolf: nothing was compared: no instance had answers from two engines")
            codes.append(Exit.UNFINISHED)
        return worst(self.code, *codes, Exit.WRONG if done.counts["disagreements"] else Exit.DONE)

    def _compare(self, rows: list[RowOrError]) -> None:
        settled = iter(self.crosscheck.run([row.puzzle for row in rows if isinstance(row, Row)]))
        for row in rows:
            if isinstance(row, Row):
                _show_instance(row, next(settled), quiet=self.quiet, as_json=self.as_json)
            else:
                record = {"status": "error", "reason": str(row)}
                emit(json_line(record) if self.as_json else "error")
                self._bad_input(row)

    def _bad_input(self, error: InputError) -> None:
        note(str(error))
        self.code = Exit.BAD_INPUT


def _show_triangle(comparison: Comparison, *, as_json: bool) -> Exit:
    """Print the mistakes in the engines' solutions of a triangle, and the counts."""
    listings, instances, mistakes = comparison
    for mistake in mistakes:
        emit(json_line(mistake._asdict()) if as_json else f"# DISAGREEMENT: {mistake}")
    totals = {}
    for listing in listings:
        wrong = [mistake.slots for mistake in mistakes if mistake.engine == listing.engine]
        outcomes = Counter(agreed=len(set(listing.members) - set(wrong)), wrong=len(wrong))
        totals[listing.engine] = EngineTotals(outcomes, listing.seconds)
    counts = {"instances": instances, "compared": instances, "disagreements": len(mistakes)}
    _show_totals(totals, {}, counts, as_json=as_json)
    return Exit.WRONG if mistakes else Exit.DONE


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
        outcomes = settlement.outcomes
        label = next(kind for kind in ("agreed", "unknown", "skipped") if kind in outcomes.values())
        question = f"{' '.join(map(str, row.puzzle.numbers))} -> {row.puzzle.target}"
        absent = [name for name, outcome in outcomes.items() if outcome == "skipped"]
        skipped = f"  (skipped by {', '.join(absent)})" if absent else ""
        emit(f"{label:7} {question:24} {settlement.expression or settlement.status}{skipped}")


def _show_totals(
    totals: Mapping[str, EngineTotals],
    tokens: Mapping[str, int],
    counts: Mapping[str, int],
    *,
    as_json: bool,
) -> None:
    """Print the table of engines under the counts; in JSON, both are the last line."""
    seen = [kind for kind in _SHOWN_IF_ANY if any(t.outcomes[kind] for t in totals.values())]
    kinds: Sequence[str] = (*_ALWAYS_SHOWN, *_SHOWN_IF_ANY) if as_json else (*_ALWAYS_SHOWN, *seen)
    rows = [
        {
            "engine": name,
            **{kind: total.outcomes[kind] for kind in kinds},
            "seconds": round(total.seconds, 3) if as_json else f"{total.seconds:.2f}",
            "tokens": tokens.get(name, None if as_json else "-"),
        }
        for name, total in totals.items()
    ]
    if as_json:
        emit(json_line({**counts, "engines": rows}))
        return
    emit(", ".join(f"{name}: {count}" for name, count in counts.items()))
    emit()
    emit(table(list(rows[0]), [list(row.values()) for row in rows]))
