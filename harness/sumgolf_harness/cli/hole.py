"""`sumgolf hole`: make a hole of your own, hand out its cases, and export it."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

import click

from sumgolf.errors import InputError
from sumgolf.game.cards import Game
from sumgolf.generating.generator import fresh_seed
from sumgolf_harness.cli.game_options import game_options
from sumgolf_harness.cli.output import emit, note
from sumgolf_harness.config import Settings
from sumgolf_harness.judge.holes import HOLES, hole_batches, hole_cases, load_hole
from sumgolf_harness.judge.holes.files import case_files
from sumgolf_harness.judge.holes.folder import SETTINGS, STATEMENT, as_name
from sumgolf_harness.judge.holes.puzzles import COUNT, MOST_PUZZLES, hole_of
from sumgolf_harness.judge.holes.template import settings_text, statement_text

_EXAMPLES = 2

_folder = click.Path(file_okay=False, path_type=Path)
_out_option = click.option(
    "--out", type=_folder, required=True, metavar="DIR", help="The folder to write."
)
_seed_option = click.option(
    "--seed",
    type=int,
    metavar="N",
    help="The cases that `judge` asks with this seed.  [default: a fresh one, printed on stderr]",
)


@click.group("hole", short_help="Make a hole, hand out its cases, or export it.")
def command() -> None:
    """Make a hole, hand out its cases, or export it. HOLE is a bundled name, or a hole's folder.

    \b
    Examples:
      sumgolf hole new countdown --cards countdown
      sumgolf hole cases countdown --seed 1 --out practice
      sumgolf judge --hole countdown entries
    """


@command.command(short_help="Write the folder of a new hole.")
@click.argument("folder", type=_folder, metavar="DIR")
@click.option(
    "--count",
    "-n",
    type=click.IntRange(1, MOST_PUZZLES),
    default=COUNT,
    metavar="N",
    help="Puzzles in one run of an entry.",
)
@click.option(
    "--unsolvable",
    type=click.FloatRange(0, 1),
    default=0,
    metavar="SHARE",
    help="The share of them that has no solution.",
)
@game_options
def new(folder: Path, count: int, unsolvable: float, game: Game) -> None:
    """Write a hole of target puzzles: its hole.toml, and a statement in README.md.

    \b
    Examples:
      sumgolf hole new countdown --cards countdown
      sumgolf hole new ten --cards 0-9 --target 10 --unsolvable 0.2
    """
    name = as_name(folder.resolve().name)
    settings = settings_text(name, game, count, unsolvable)
    statement = statement_text(name, game, count, unsolvable, _examples(game, unsolvable))
    _write(folder, {SETTINGS: settings, STATEMENT: statement})
    emit(f"wrote {folder / SETTINGS} and {folder / STATEMENT}")
    if str(folder) in HOLES:
        note(f"sumgolf: {folder} is also a bundled hole, so call yours ./{folder}")


@command.command(short_help="Write a hole's inputs, and a right output for each.")
@click.argument("hole")
@_seed_option
@_out_option
def cases(hole: str, seed: int | None, out: Path) -> None:
    """Write the input of each run as .in, and one right output as .ans.

    \b
    Example:
      sumgolf hole cases contest --seed 1 --out practice
    """
    loaded = load_hole(hole)
    batches = hole_batches(loaded, _seed(seed))
    _write(out, case_files(loaded, batches))
    emit(f"wrote {len(batches)} .in and {len(batches)} .ans to {out}")


@command.command(short_help="Write a hole as a Kattis problem package.")
@click.argument("hole")
@_seed_option
@_out_option
def export(hole: str, seed: int | None, out: Path) -> None:
    """Write a problem package in Kattis's legacy format, which DOMjudge imports too.

    \b
    Example:
      sumgolf hole export clock --out packages/clock
    """
    from sumgolf_harness.judge.kattis.package import ACCEPTED, package_files

    loaded = load_hole(hole)
    files = package_files(loaded, _seed(seed))
    _write(out, files)
    emit(f"wrote the package {out}")
    if not any(name.startswith(ACCEPTED) for name in files):
        note(f"sumgolf: a package needs a right solution: put one in {out / ACCEPTED}")
    if not re.fullmatch("[a-z0-9]+", out.resolve().name):
        note("sumgolf: Kattis wants only a-z and 0-9 in the name of a package's folder")


def _seed(seed: int | None) -> int:
    if seed is None:
        seed = fresh_seed()
        note(f"sumgolf: seed {seed}")
    return seed


def _examples(game: Game, unsolvable: float) -> list[tuple[str, str]]:
    """From a trial of the hole, which also shows that its game has the puzzles that it needs."""
    table = tomllib.loads(settings_text("trial", game, _EXAMPLES, unsolvable))["puzzles"]
    try:
        hole = hole_of(Settings(table, SETTINGS), Path(STATEMENT))
        return [(case.text, hole.answer(case.text)) for case in hole_cases(hole, 0)]
    except InputError as error:
        raise InputError(error.cause) from None


def _write(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Write all the files, or none if that would change one that is there."""
    contents = {
        folder / name: text.encode() if isinstance(text, str) else text
        for name, text in files.items()
    }
    try:
        for path, data in contents.items():
            if path.exists() and not (path.is_file() and path.read_bytes() == data):
                cause = "it would be overwritten; remove it, or name a new folder"
                raise InputError(cause, str(path))
        for path, data in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise InputError(str(error.strerror).lower(), str(error.filename or folder)) from None
