"""`sumgolf triangle`: count, list or draw the triangles whose sides have equal sums."""

import math
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from sumgolf.limits import Limits
from sumgolf.triangle import METHODS, Effort, Triangle, count_classes, members
from sumgolf.triangle.forecast import expected_seconds, fastest_method
from sumgolf.triangle.methods import default_method
from sumgolf_harness.cli import triangle_output as output
from sumgolf_harness.cli.exits import Exit
from sumgolf_harness.cli.options import duration, json_option, memory_limit_option
from sumgolf_harness.cli.output import note, progress
from sumgolf_harness.cli.triangle_options import triangle_options
from sumgolf_harness.cli.triangle_race import race
from sumgolf_harness.engines.triangle import WrongMember, verified_members

_PROLOG_SLOWDOWN = 100  # against `algebraic`, whose idea it shares


@click.command()
@triangle_options
@click.option(
    "--method",
    type=click.Choice([*METHODS, "all"]),
    help="How to search; `all` compares them.  [default: the fastest that can do the job]",
)
@click.option(
    "--engine",
    type=click.Choice(["auto", "python", "prolog"]),
    default="auto",
    help="Python (which `auto` is), or the CLP(FD) model in Prolog.",
)
@click.option("--list", "listed", is_flag=True, help="Draw one member of each class, as found.")
@click.option(
    "--svg",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Draw one member of each class on an SVG sheet.",
)
@click.option(
    "--time-limit", type=duration, metavar="SECONDS", help="Time for one method.  [default: none]"
)
@memory_limit_option
@json_option
def command(
    triangle: Triangle,
    method: str | None,
    engine: str,
    listed: bool,
    svg: Path | None,
    time_limit: float | None,
    memory_limit: int,
    as_json: bool,
) -> Exit:
    """Place numbers on a triangle so that its sides have equal sums.

    Arrangements that differ only by a symmetry, or by the order inside a side, are one class.

    \b
    Examples:
      sumgolf triangle
      sumgolf triangle --sides 3,3,3 --first 1 --list
      sumgolf triangle --svg triangles.svg
      sumgolf triangle --method all
      sumgolf triangle --sides 25
    """
    limits = Limits(time_limit or math.inf, memory_limit)
    drawn = listed or svg is not None
    _check_usage(method, engine, drawn)
    if method == "all":
        return race(triangle, limits, as_json)
    if svg:
        output.check_sheet_path(svg)
    method = "prolog" if engine == "prolog" else method
    method = method or default_method(triangle, limits, listing=drawn)
    _warn_if_slow(triangle, method, drawn, limits)
    try:
        classes = _search(triangle, method, limits, output.Wanted(listed, svg, as_json))
    except WrongMember as fault:
        note(f"sumgolf: {fault}")
        return Exit.WRONG
    if not (listed and as_json):
        output.summarise(triangle, method, classes, as_json)
    return Exit.DONE


def _check_usage(method: str | None, engine: str, drawn: bool) -> None:
    if method and engine == "prolog":
        raise click.UsageError("--method chooses among Python's methods; Prolog has one model")
    if drawn and method in ("counting", "all"):
        raise click.UsageError(f"--method {method} only counts, so it cannot --list or draw --svg")


def _search(triangle: Triangle, method: str, limits: Limits, wanted: output.Wanted) -> int:
    """Count the classes, showing what is wanted on the way."""
    if method == "prolog":
        return output.show(triangle, method, verified_members(method, triangle, limits), wanted)
    scrolling = wanted.listed and sys.stdout.isatty()  # the drawings show the progress themselves
    with nullcontext() if scrolling else progress(method) as report:
        effort = Effort(limits, report)
        if method == "counting":
            return count_classes(triangle, method, effort)
        return output.show(triangle, method, members(triangle, method, effort), wanted)


def _warn_if_slow(triangle: Triangle, method: str, drawn: bool, limits: Limits) -> None:
    if method == "counting":
        return
    if method == "prolog":
        seconds = expected_seconds(triangle.shape, "algebraic", slowdown=_PROLOG_SLOWDOWN)
    else:
        seconds = expected_seconds(triangle.shape, method)
    if min(seconds, limits.seconds) >= output.HOUR:
        fastest = fastest_method(triangle.shape, listing=drawn)
        advice = "--method counting only counts, far sooner"
        if fastest != method:
            advice = f"Python's --method {fastest} is the fastest"
        note(f"sumgolf: {method} may take {output.long_time(seconds)} on this triangle; {advice}")
