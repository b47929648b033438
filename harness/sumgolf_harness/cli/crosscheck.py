"""`sumgolf crosscheck`: a line an instance, the evidence of each fault, and a table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack

import click
from click.core import ParameterSource

from sumgolf.clock import clock_puzzle, displays
from sumgolf.errors import InputError
from sumgolf.game.cards import CardPool, as_pool, usual_game
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import Rules
from sumgolf.limits import MAX_NUMBERS, Limits
from sumgolf.triangle import Triangle
from sumgolf_harness.cli import options
from sumgolf_harness.cli.inputs import PuzzleCommand, read_arguments, reading_options
from sumgolf_harness.cli.output import Exit, emit, json_line, note, table, worst
from sumgolf_harness.cli.triangle import triangle_options
from sumgolf_harness.crosscheck.comparing import Crosscheck, EngineTotals, Settlement
from sumgolf_harness.crosscheck.samples import random_puzzles
from sumgolf_harness.crosscheck.shrinking import Miss, Shrinker, size_of
from sumgolf_harness.crosscheck.triangle import Comparison, crosscheck_triangle
from sumgolf_harness.engines.batches import Batcher
from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.engines.registry import open_engine, triangle_engines
from sumgolf_harness.formats.rows import ReadOptions, Row, RowOrError
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.entries import BUNDLE
from sumgolf_harness.processes.programs import CannotRun
from sumgolf_harness.processes.runs import shown

DEFAULT_ENGINES = {
    "target": ("python", "prolog", str(BUNDLE / "contest" / "short.py")),
    "clock": ("python", "prolog"),
    "triangle": ("python", "prolog"),
}
_ALWAYS_SHOWN = ("agreed", "skipped")
_SHOWN_IF_ANY = ("wrong", "unknown", "alone")
_READING_OPTIONS = (
    "--format",
    "--numbers-field",
    "--target-field",
    "--fractions",
    "--layout",
)


def _sizes(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", text.strip())
    if not (match and 1 <= int(match[1]) <= int(match[2] or match[1]) <= MAX_NUMBERS):
        raise ValueError(f"{text!r} is no size such as 4 or 2-5, up to {MAX_NUMBERS}")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


@click.command(cls=PuzzleCommand)
@click.argument("arguments", nargs=-1, metavar="[FILE...|NUMBER...]")
@click.option(
    "--engines",
    metavar="A,B",
    help="Engines to compare; see `sumgolf engines --help`.  "
    "[default: python, prolog and the Python entry]",
)
@click.option(
    "--random", "count", type=click.IntRange(1), metavar="N", help="Use N random puzzles."
)
@click.option("--seed", type=int, default=0, help="The seed for --random.")
@click.option(
    "--size", type=_sizes, metavar="N[-M]", help="Numbers in a random hand.  [default: 1-5]"
)
@click.option(
    "--cards",
    type=as_pool,
    metavar="CARDS",
    help="What random hands are dealt from, such as 1-13 or countdown.  "
    "[default: mostly 0-100; some negative, some huge]",
)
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
@options.config_option
@options.sandbox_option
@options.json_option
def command(
    arguments: tuple[str, ...],
    engines: str | None,
    count: int | None,
    seed: int,
    size: range | None,
    cards: CardPool | None,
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

    Every expression is verified, and a valid one beats `impossible`. A disagreement is shrunk.

    \b
    Examples:
      sumgolf crosscheck examples/contest.in
      sumgolf crosscheck --engines reference,prolog --random 500 --seed 7 --rules countdown
      sumgolf crosscheck --engines python,py:mine.py:solve --random 300 --size 4 --target 24
      sumgolf crosscheck --puzzle clock
      sumgolf crosscheck --puzzle triangle --sides 3,4,5
    """
    _refuse_conflicts(puzzle, arguments, count)
    target = reading.target if count else None
    if target == "last":
        raise click.UsageError("--target last goes with files or numbers")
    names = options.names_in(engines) if engines is not None else DEFAULT_ENGINES[puzzle]
    if puzzle == "triangle" and not set(names) <= set(triangle_engines()):
        raise click.UsageError(f"the triangle's engines are {', '.join(triangle_engines())}")
    hole, game = ("clock", "clock") if puzzle == "clock" else ("contest", "classic")
    game = usual_game(cards)[-1] if cards else game
    with ExitStack() as stack:
        opened = _open(names, stack, optional=engines is None, sandbox=sandbox, hole=hole)
        if puzzle == "triangle":
            return _show_triangle(crosscheck_triangle(opened, triangle, limits), as_json=as_json)
        generated = puzzle == "clock" or bool(count)
        report = Report(
            Crosscheck(opened, rules(game), limits), quiet or generated, as_json, target
        )
        if count:
            dealt = random_puzzles(count, seed, rules(game), size, cards, target)
            return report.run(map(Row, dealt))
        if generated:
            return report.run(Row(clock_puzzle(display)) for display in displays())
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
        (("--seed", "--size", "--cards"), bool(count), "--random N"),
        (("--target",), puzzle == "target", "files, numbers or --random N"),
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

    def __init__(
        self, crosscheck: Crosscheck, quiet: bool, as_json: bool, target: Value | None = None
    ) -> None:
        self.crosscheck = crosscheck
        self.quiet = quiet
        self.as_json = as_json
        self.batcher = Batcher(Engine.batch_size, self._compare)
        self.code = Exit.DONE
        self._engines = {engine.name: engine for engine in crosscheck.engines}
        self._shrinkers = {
            name: Shrinker(engine, crosscheck.rules, crosscheck.limits, target)
            for name, engine in self._engines.items()
        }
        self._skipped: set[str] = set()
        self._shown: set[tuple[str, Puzzle]] = set()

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
        puzzles = [row.puzzle for row in rows if isinstance(row, Row)]
        settlements = self.crosscheck.run(puzzles)
        failed: dict[str, list[Puzzle]] = {}
        for puzzle, settlement in zip(puzzles, settlements, strict=True):
            for name in settlement.at_fault:
                failed.setdefault(name, []).append(puzzle)
        shrunk = {name: self._shrinkers[name].smallest_for(failed[name]) for name in failed}
        settled = iter(settlements)
        for row in rows:
            if isinstance(row, Row):
                settlement = next(settled)
                smallest = {name: shrunk[name].get(row.puzzle) for name in settlement.at_fault}
                self._show_instance(row, settlement, smallest)
            else:
                record = {"status": "error", "reason": str(row)}
                emit(json_line(record) if self.as_json else "error")
                self._bad_input(row)

    def _show_instance(
        self, row: Row, settlement: Settlement, smallest: Mapping[str, Miss | None]
    ) -> None:
        """Print one instance. A disagreement is a contest file, with the evidence as comments."""
        for name, outcome in settlement.outcomes.items():
            if outcome == "unknown":
                reason = settlement.remarks.get(name, "it gave up")
                note(row.about(f"{name}: unknown: {reason}; on {_question(row.puzzle)}"))
            elif outcome == "skipped" and name not in self._skipped:  # its first reason will do
                self._skipped.add(name)
                note(f"sumgolf: {name} skips: {settlement.remarks[name]}")
        if self.quiet and not smallest:
            return
        if self.as_json:
            small = (miss.puzzle if miss else row.puzzle for miss in smallest.values())
            least = {"smallest": min(small, key=size_of)._asdict()} if smallest else {}
            emit(json_line({**row.puzzle._asdict(), **settlement._asdict(), **least}))
        elif smallest:
            for name in smallest:
                emit(f"# DISAGREEMENT: {name} is at fault: it {settlement.remarks[name]}")
            emit(contest_text([row.puzzle]).rstrip())
            for name, miss in smallest.items():
                self._show_smallest(name, miss, row.puzzle)
        else:
            emit(_agreement(row.puzzle, settlement))

    def _show_smallest(self, name: str, miss: Miss | None, original: Puzzle) -> None:
        """Print it once, in the form that the engine reads, unless that was just printed."""
        if miss is None:
            emit(f"# {name} does not fail so when it is asked this alone")
        elif (name, miss.puzzle) not in self._shown:
            self._shown.add((name, miss.puzzle))
            instance = self._engines[name].instance(miss.puzzle)
            if instance != contest_text([original]):
                emit(f"# SMALLEST: {name} answers {shown(str(miss.answer))}: {miss.reason}")
                emit(instance.rstrip())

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


def _question(puzzle: Puzzle) -> str:
    return f"{' '.join(map(str, puzzle.numbers))} -> {puzzle.target}"


def _agreement(puzzle: Puzzle, settlement: Settlement) -> str:
    """The line for an instance on which no engine is at fault."""
    outcomes = settlement.outcomes
    label = next(kind for kind in ("agreed", "unknown", "skipped") if kind in outcomes.values())
    absent = [name for name, outcome in outcomes.items() if outcome == "skipped"]
    skipped = f"  (skipped by {', '.join(absent)})" if absent else ""
    return f"{label:7} {_question(puzzle):24} {settlement.expression or settlement.status}{skipped}"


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
