"""`sumgolf engines`: what `--engine` takes, and what each needs."""

from typing import NamedTuple

import click

from sumgolf.errors import InputError
from sumgolf_harness.cli import options
from sumgolf_harness.cli.output import emit, json_line, table
from sumgolf_harness.config import config
from sumgolf_harness.engines.own.records import configured_engines, entry_points
from sumgolf_harness.engines.registry import ENGINES, engine_record
from sumgolf_harness.processes.programs import CannotRun


class Listing(NamedTuple):
    """A row of the list. `advice` says how to install an engine that is missing."""

    engine: str
    installed: bool
    language: str | None
    origin: str
    advice: str | None


@click.command()
@options.config_option
@options.json_option
def command(as_json: bool) -> None:
    """List every engine, whether it is installed, and how to install it.

    \b
    A solver of your own needs no name. Wherever an engine is asked for, write:
      cmd:COMMAND         a program that reads a contest file, and prints an answer a line
      py:FILE:FUNCTION    function(numbers, target), which returns a text, None or a bool
      py:MODULE:FUNCTION
      pl:FILE:PREDICATE   predicate(+Numbers, +Target, -Expression)

    \b
    A table in sumgolf.toml gives it a name, and may say more of it:
      format = 1
      [engines.mine]
      run = "cmd:node solve.js"

    \b
    Examples:
      sumgolf engines
      sumgolf engines --config other.toml --json
    """
    rows = [_listing(name, origin) for name, origin in _origins().items()]
    if as_json:
        emit("\n".join(json_line(row._asdict()) for row in rows))
        return
    cells = [
        (name, language or "-", origin, "yes" if installed else f"no: {advice}")
        for name, installed, language, origin, advice in rows
    ]
    emit(table(("engine", "language", "from", "installed"), cells))


def _origins() -> dict[str, str]:
    """Each name, and where it comes from. Of two that are alike the first counts."""
    origins = dict.fromkeys(ENGINES, "sumgolf") | dict.fromkeys(configured_engines(), config().file)
    for name, point in entry_points().items():
        origins.setdefault(name, point.dist.name if point.dist else point.module)
    return origins


def _listing(name: str, origin: str) -> Listing:
    language = None
    try:
        record = engine_record(name)
        language = record.language or None
        record.require()
    except (CannotRun, InputError) as missing:
        return Listing(name, False, language, origin, str(missing))
    return Listing(name, True, language, origin, None)
