"""`sumgolf solve`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.cli import options
from sumgolf_harness.cli.answering import Printout, Request
from sumgolf_harness.cli.exits import Exit, worst
from sumgolf_harness.cli.inputs import PuzzleCommand, read_arguments, reading_options
from sumgolf_harness.cli.output import emit, note
from sumgolf_harness.engines.dispatch import Dispatcher
from sumgolf_harness.engines.library import LIBRARY_ENGINES
from sumgolf_harness.engines.registry import open_engine
from sumgolf_harness.formats.rows import ReadOptions

if TYPE_CHECKING:
    from sumgolf.distinct.listing import Distinct


class Printer:
    """Prints each batch, with a blank line between instances that take several lines."""

    def __init__(self, spaced: bool) -> None:
        self._gap = "\n" if spaced else ""
        self._started = False
        self.code = Exit.DONE

    def __call__(self, printout: Printout) -> None:
        emit(self._gap * self._started + f"\n{self._gap}".join(printout.texts))
        for text in printout.notes:
            note(text)
        self._started = True
        self.code = worst(self.code, printout.code)


@click.command(cls=PuzzleCommand)
@click.argument("arguments", nargs=-1, metavar="[FILE...|NUMBER...]")
@options.rules_options()
@options.engine_option
@click.option("--all", "every", is_flag=True, help="List the different solutions, simplest first.")
@click.option(
    "--distinct",
    type=click.Choice(["human", "algebraic"]),
    help="Which solutions count as different; implies --all.  [default: human]",
)
@click.option("--closest", is_flag=True, help="Make the nearest value, the lower on a tie.")
@click.option("--explain", is_flag=True, help="Print the steps, one a line.")
@reading_options
@options.jobs_option
@options.limits_options
@options.sandbox_option
@options.json_option
def command(
    arguments: tuple[str, ...],
    rules: Rules,
    engine: str,
    every: bool,
    distinct: "Distinct | None",
    closest: bool,
    explain: bool,
    reading: ReadOptions,
    jobs: int,
    limits: Limits,
    sandbox: bool,
    as_json: bool,
) -> Exit:
    """Answer puzzles: an expression, `impossible` or `unknown`.

    The input is contest files or tables (stdin by default), or one hand of numbers and cards.

    \b
    Examples:
      sumgolf solve 3 3 8 8
      sumgolf solve 2 5 6 6 --target 17 --explain
      sumgolf solve --rules countdown --closest 1 1 2 2 3 3 --target 999
      sumgolf solve --engine prolog examples/contest.in
    """
    if every and distinct is None:
        distinct = "human"
    if distinct and closest:
        listing = "--all" if every else "--distinct"
        raise click.UsageError(f"{listing} and --closest ask different things; choose one")
    if (distinct or closest) and engine not in LIBRARY_ENGINES:
        raise click.UsageError(f"--all and --closest are the library's work, not that of {engine}")
    printer = Printer(spaced=bool(distinct or explain) and not as_json)
    dispatcher = Dispatcher(
        partial(open_engine, engine, sandbox=sandbox),
        Request(rules, distinct, closest, explain, as_json),
        replace(limits, threads=jobs),
        printer,
    )
    dispatcher.run(read_arguments(arguments, reading, on_wait=dispatcher.catch_up))
    return printer.code
