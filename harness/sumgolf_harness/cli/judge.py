"""`sumgolf judge`: test golf entries, and rank those accepted."""

import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from sumgolf.errors import InputError
from sumgolf_harness.cli.exits import Exit, worst
from sumgolf_harness.cli.leaderboard import leaderboard_json, leaderboard_text
from sumgolf_harness.cli.options import duration, json_option, memory_size, sandbox_option
from sumgolf_harness.cli.output import emit, note, progress
from sumgolf_harness.judge.allowance import HOLE_ALLOWANCE, Allowance, size_text
from sumgolf_harness.judge.entries import BUNDLE, is_bundled
from sumgolf_harness.judge.holes import DEFAULT_HOLE, HOLES, hole_cases
from sumgolf_harness.judge.lineup import lineup
from sumgolf_harness.judge.sandbox import why_no_sandbox
from sumgolf_harness.judge.verdicts import Judgement, judge

Amount = TypeVar("Amount", int, float)

_EXITS = {"AC": Exit.DONE, "JE": Exit.UNFINISHED}


def _at_most(read: Callable[[str], Amount], most: str, unit: str = "") -> Callable[[str], Amount]:
    """A reader for a limit that may be lowered but not raised."""

    def lowered(text: str) -> Amount:
        if read(text) > read(most):
            hint = f"; a bare number is {unit}" if unit and text.isdigit() else ""
            raise ValueError(f"a hole allows at most {most}{hint}")
        return read(text)

    return lowered


_SECONDS = f"{HOLE_ALLOWANCE.seconds:g}s"
_MEMORY, _OUTPUT = size_text(HOLE_ALLOWANCE.memory), size_text(HOLE_ALLOWANCE.output)


@click.command("judge", short_help="Test golf entries, and rank those accepted.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[ENTRY|DIR]...")
@click.option(
    "--hole",
    type=click.Choice(HOLES),
    help=f"The hole.  [default: the name of an entry's folder, else {DEFAULT_HOLE}]",
)
@click.option("--seed", type=int, metavar="N", help="Repeat the cases of an earlier run.")
@click.option(
    "--time-limit",
    type=_at_most(duration, _SECONDS),
    default=_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="CPU time for all of an entry's cases.",
)
@click.option(
    "--memory-limit",
    type=_at_most(memory_size, _MEMORY, "megabytes"),
    default=_MEMORY,
    show_default=True,
    metavar="SIZE",
    help="Memory for an entry.",
)
@click.option(
    "--output-limit",
    type=_at_most(memory_size, _OUTPUT, "megabytes"),
    default=_OUTPUT,
    show_default=True,
    metavar="SIZE",
    help="How much an entry may print, such as 64KB.",
)
@sandbox_option
@json_option
def command(
    paths: tuple[Path, ...],
    hole: str | None,
    seed: int | None,
    time_limit: float,
    memory_limit: int,
    output_limit: int,
    sandbox: bool,
    as_json: bool,
) -> Exit:
    """Test golf entries in a sandbox, and rank those accepted; the bundled ones by default.

    \b
    Examples:
      sumgolf judge
      sumgolf judge mine.py golf/contest
      sumgolf judge --hole clock --seed 7 mine.pl
    """
    errors: list[InputError] = []
    entries = _entries(paths or (BUNDLE,), hole, errors)
    allowance = Allowance(time_limit, memory_limit, output_limit)
    if seed is None:
        seed = secrets.randbelow(10**9)
        if entries:
            note(f"seed {seed}: --seed {seed} gives the same cases again")
    if sandbox and any(is_bundled(path) for _, path in entries) and why_no_sandbox():
        note(f"the bundled entries run without a sandbox, since {why_no_sandbox()}")
    codes: list[Exit] = []
    for name in HOLES:
        chosen = [path for filed, path in entries if filed == name]
        if judgements := list(_judge_all(chosen, name, seed, allowance, sandbox, errors)):
            if codes and not as_json:
                emit()
            emit((leaderboard_json if as_json else leaderboard_text)(name, seed, judgements))
            codes += [_EXITS.get(judgement.verdict, Exit.WRONG) for judgement in judgements]
    for error in errors:
        note(str(error))
    return Exit.BAD_INPUT if errors else worst(*codes)


def _entries(
    paths: tuple[Path, ...], hole: str | None, errors: list[InputError]
) -> list[tuple[str, Path]]:
    """Each entry once, with its hole. A bad path joins the errors, and the rest go on."""
    found: dict[tuple[str, Path], Path] = {}
    for given in paths:
        try:
            for filed, path in lineup(given, hole):
                found.setdefault((filed, path.absolute()), path)
        except InputError as error:
            errors.append(error)
    return [(filed, path) for (filed, _), path in found.items()]


def _judge_all(
    paths: list[Path],
    hole: str,
    seed: int,
    allowance: Allowance,
    sandbox: bool,
    errors: list[InputError],
) -> Iterator[Judgement]:
    if not paths:
        return
    cases = hole_cases(hole, seed)
    with progress(f"{hole} hole") as advance:
        for done, path in enumerate(paths):
            advance(done, len(paths))
            try:
                yield judge(path, cases, allowance, sandbox=sandbox)
            except InputError as error:
                errors.append(error)
