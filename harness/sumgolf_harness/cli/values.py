"""`sumgolf values`: what one hand makes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import monotonic

import click

from sumgolf.game.cards import Targets, as_targets
from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import Value
from sumgolf.game.rules import Rules
from sumgolf.limits import Budget, Limits
from sumgolf.solvers.values import first_missing, values
from sumgolf_harness.cli import options
from sumgolf_harness.cli.inputs import PuzzleCommand
from sumgolf_harness.cli.output import emit, json_line
from sumgolf_harness.formats.numerals import read_hand

_LINES_AT_ONCE = 1024


@click.command(cls=PuzzleCommand)
@click.argument("numbers", nargs=-1, required=True, metavar="NUMBER...")
@options.rules_options()
@click.option(
    "--target",
    "-t",
    type=as_targets,
    metavar="RANGE",
    help="List a range such as 1-100, with the values that are missed.",
)
@click.option("--whole", is_flag=True, help="Keep only the positive integers.")
@click.option("--count", is_flag=True, help="Print only how many values there are.")
@click.option(
    "--first-missing",
    "missing",
    is_flag=True,
    help="Print only the least positive integer that cannot be made.",
)
@options.jobs_option
@options.limits_options
@options.json_option
def command(
    numbers: tuple[str, ...],
    rules: Rules,
    target: Targets | None,
    whole: bool,
    count: bool,
    missing: bool,
    jobs: int,
    limits: Limits,
    as_json: bool,
) -> None:
    """List every value that a hand makes, with an expression.

    \b
    Examples:
      sumgolf values 1 2 3
      sumgolf values 1 2 5 8 --first-missing
      sumgolf values 4 4 4 4 -t 1-100 --join --operators '+-*/^' --unary sqrt,factorial
    """
    if missing and (count or target):
        other = "--count" if count else "--target"
        raise click.UsageError(f"--first-missing and {other} ask different things; choose one")
    hand, limits = read_hand(" ".join(numbers), fractions=True), replace(limits, threads=jobs)
    if missing:
        _show_figure("first_missing", first_missing(hand, rules, limits=limits), as_json)
        return
    budget = Budget(limits)
    made = values(hand, rules, target=target, whole=whole, limits=limits)
    if count:
        _show_figure("count", len(made), as_json)
        return
    listed: Iterable[Value] = made if target is None else target
    if whole:
        listed = (value for value in listed if value > 0 and value.denominator == 1)
    _show_lines((_line(value, made.get(value), as_json) for value in listed), budget)


def _show_lines(lines: Iterator[str], budget: Budget) -> None:
    """Finding the expressions counts against the time limit. Waiting for a reader does not."""
    some: list[str] = []
    for line in lines:
        some.append(line)
        if len(some) == _LINES_AT_ONCE or monotonic() > budget.deadline:
            started = monotonic()
            emit("\n".join(some))
            some.clear()
            budget.deadline += monotonic() - started
            budget.spend()
    if some:
        emit("\n".join(some))


def _show_figure(key: str, figure: int, as_json: bool) -> None:
    emit(json_line({key: figure}) if as_json else str(figure))


def _line(value: Value, expression: Expression | None, as_json: bool) -> str:
    if as_json:
        return json_line({"value": value, "expression": expression})
    return f"{value} = {expression}" if expression else f"{value} impossible"
