"""`sumgolf crosscheck`."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack

import click
from click.core import ParameterSource

from sumgolf.clock import clock_puzzle, displays
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf.triangle import Triangle
from sumgolf_harness.cli import options
from sumgolf_harness.cli.crosscheck_report import Report, show_triangle
from sumgolf_harness.cli.exits import Exit
from sumgolf_harness.cli.inputs import PuzzleCommand, read_arguments, reading_options
from sumgolf_harness.cli.output import note
from sumgolf_harness.cli.triangle_options import triangle_options
from sumgolf_harness.engines.crosscheck import Crosscheck
from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.engines.registry import open_engine
from sumgolf_harness.engines.samples import random_puzzles
from sumgolf_harness.engines.triangle import LISTERS, crosscheck_triangle
from sumgolf_harness.formats.rows import ReadOptions, Row
from sumgolf_harness.judge.entries import BUNDLE
from sumgolf_harness.programs import CannotRun

DEFAULT_ENGINES = {
    "target": ("python", "prolog", str(BUNDLE / "contest" / "short.py")),
    "clock": ("python", "prolog"),
    "triangle": tuple(LISTERS),
}
_READING_OPTIONS = ("--target", "--format", "--numbers-field", "--target-field")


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
@click.option("--seed", type=int, default=0, show_default=True, help="The seed for --random.")
@click.option(
    "--puzzle",
    type=click.Choice(list(DEFAULT_ENGINES)),
    default="target",
    show_default=True,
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
    if puzzle == "triangle":
        return _triangle(names, triangle, limits, as_json)
    hole, game = ("clock", "clock") if puzzle == "clock" else ("contest", "classic")
    with ExitStack() as stack:
        opened = _open(names, stack, optional=engines is None, sandbox=sandbox, hole=hole)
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
        (("--rules", "--use", "--steps"), puzzle != "triangle", "target puzzles and the clock"),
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
    _need_two(len(opened))
    return list(opened.values())


def _need_two(engines: int) -> None:
    if engines < 2:
        raise CannotRun(f"a cross-check needs two different engines, and has {engines}")


def _triangle(names: tuple[str, ...], triangle: Triangle, limits: Limits, as_json: bool) -> Exit:
    if not set(names) <= set(LISTERS):
        raise click.UsageError(f"the triangle's engines are {' and '.join(LISTERS)}")
    _need_two(len(names))
    return show_triangle(crosscheck_triangle(triangle, limits), as_json=as_json)
