"""`sumgolf compare`."""

from collections.abc import Sequence
from fnmatch import fnmatch
from importlib.util import find_spec
from itertools import chain, count
from pathlib import Path

import click

from sumgolf.errors import InputError
from sumgolf.game.rules import CLASSIC
from sumgolf_harness.cli import options
from sumgolf_harness.cli.output import Exit, emit, json_line, note, progress, table, worst
from sumgolf_harness.compare import report
from sumgolf_harness.compare.catalogue import OPTIONAL_ENGINES, workloads
from sumgolf_harness.compare.run import run_workloads
from sumgolf_harness.compare.workload import Result, Workload, engine_of
from sumgolf_harness.engines.registry import ENGINES, engine_record
from sumgolf_harness.formats.saving import saved
from sumgolf_harness.processes.programs import CannotRun

_SECONDS, _QUICK_SECONDS = 120.0, 1.5
_CODES = {"wrong": Exit.WRONG, "disagrees": Exit.WRONG, "failed": Exit.UNFINISHED}


@click.command()
@click.option("--quick", is_flag=True, help="The smaller workloads, in under a minute.")
@click.option(
    "--workload",
    "patterns",
    multiple=True,
    metavar="NAME",
    help="Only this workload, or those that match, as 'hard-*' does. May be repeated.",
)
@click.option(
    "--engines",
    metavar="A,B",
    help="Only these engines, methods and entries. Your own may be among them.",
)
@options.time_limit_option(
    help=f"For one engine on one workload.  [default: {_SECONDS:g}; quick, {_QUICK_SECONDS:g}]",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write measurements.md and two plots there.",
)
@options.config_option
@options.json_option
def command(
    quick: bool,
    patterns: tuple[str, ...],
    engines: str | None,
    time_limit: float | None,
    out: Path | None,
    as_json: bool,
) -> Exit:
    """Measure every engine and bundled entry on the same work.

    Every answer is verified. A full run takes about a quarter of an hour.

    \b
    Examples:
      sumgolf compare --quick
      sumgolf compare --workload 'hard-*' --engines python,prolog,native --out results
      sumgolf compare --quick --engines python,py:mine.py:solve
    """
    chosen = _choose(workloads(quick=quick and not patterns), patterns, engines)
    seconds = time_limit or (_QUICK_SECONDS if quick else _SECONDS)
    if out:
        _prepare(out)
    tables: list[list[Result]] = []
    trials, done = sum(len(workload.contenders) for workload in chosen), count(1)
    with progress("Measuring") as show:
        for results in run_workloads(chosen, seconds, lambda: show(next(done), trials)):
            if as_json:
                emit("\n".join(json_line(report.record(result)) for result in results))
            else:
                workload = results[0].workload
                emit("\n" * bool(tables) + f"{workload.name}: {workload.description}")
                emit(table(*report.cells(results)))
            tables.append(results)
    if out:
        from sumgolf_harness.compare.plots import draw_plots

        plots = draw_plots(list(chain(*tables)), seconds, out)
        page = out / "measurements.md"
        with saved(page) as file:
            file.write(report.markdown(tables, seconds, plots).encode())
        note(f"sumgolf: wrote {', '.join([str(page), *plots])}")
    return worst(*(_CODES.get(result.outcome, Exit.DONE) for result in chain(*tables)))


def _choose(every: list[Workload], patterns: Sequence[str], engines: str | None) -> list[Workload]:
    for pattern in patterns:
        if not any(fnmatch(workload.name, pattern) for workload in every):
            names = ", ".join(workload.name for workload in every)
            raise click.UsageError(f"no workload matches {pattern!r}; choose from {names}")
    chosen = [w for w in every if any(fnmatch(w.name, pattern) for pattern in patterns or "*")]
    if engines is None:
        missing = [name for name in OPTIONAL_ENGINES if not _is_installed(name)]
        if missing:
            note(
                f"sumgolf: left out, until installed (see `sumgolf engines`): {', '.join(missing)}"
            )
        fields = ([each for each in w.contenders if each not in missing] for w in chosen)
        return [w._replace(contenders=field) for w, field in zip(chosen, fields, strict=True)]
    wanted = options.names_in(engines)
    known = dict.fromkeys(engine_of(each) for workload in chosen for each in workload.contenders)
    bundled = {*ENGINES, *(engine_of(each) for workload in every for each in workload.contenders)}
    bundled -= set(OPTIONAL_ENGINES)  # like a user's own, they join whatever they are named for
    advice = f"--engines takes some of {', '.join(known)}"
    if not wanted or set(wanted) & bundled - set(known):
        raise click.UsageError(advice)
    own = [name for name in wanted if name not in bundled]
    try:
        records = {name: engine_record(name) for name in own}
    except InputError as error:
        raise error if error.file else click.UsageError(f"{advice}, or your own; {error}") from None
    for record in records.values():
        record.require()

    def field(workload: Workload) -> list[str]:
        """An engine that states no rules plays others than the classic only on request."""
        anyone = workload.rules == CLASSIC or workload.name in patterns
        guests = [name for name in own if workload.rules and (anyone or records[name].rules)]
        regulars = [each for each in workload.contenders if engine_of(each) in wanted]
        return list(dict.fromkeys(regulars + guests))

    chosen = [each._replace(contenders=field(each)) for each in chosen if field(each)]
    if own and not any(own[0] in workload.contenders for workload in chosen):
        raise click.UsageError(f"{own[0]} takes part only in workloads of target puzzles")
    return chosen


def _is_installed(engine: str) -> bool:
    try:
        engine_record(engine).require()
    except CannotRun:
        return False
    return True


def _prepare(folder: Path) -> None:
    """Fail now, not after the measuring."""
    if find_spec("matplotlib") is None:
        raise CannotRun("--out draws plots with matplotlib: pip install matplotlib")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "measurements.md").open("a").close()
    except OSError as error:
        raise InputError(str(error.strerror).lower(), str(folder)) from None
