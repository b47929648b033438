"""`sumgolf judge`: test golf entries, and rank those accepted."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from sumgolf.errors import InputError
from sumgolf_harness.cli.options import (
    Registered,
    duration,
    json_option,
    memory_size,
    sandbox_option,
)
from sumgolf_harness.cli.output import Exit, emit, json_line, note, progress, table, worst
from sumgolf_harness.judge.entries import BUNDLE, LeftOut, find_entries, is_bundled
from sumgolf_harness.judge.holes import DEFAULT_HOLE, HOLES, hole_cases
from sumgolf_harness.judge.judging import Judgement, judge, ranked
from sumgolf_harness.processes.runs import RunLimits, size_text
from sumgolf_harness.processes.sandbox import why_no_sandbox

_COLUMNS = ("language", "rank", "entry", "verdict", "tokens", "score", "seconds")
_AT_MOST = "[default, and at most: the hole's]"
_EXITS = {"AC": Exit.DONE, "JE": Exit.UNFINISHED}


@click.command("judge", short_help="Test golf entries, and rank those accepted.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[ENTRY|DIR]...")
@click.option(
    "--hole",
    type=Registered(HOLES),
    help=f"The hole.  [default: the name of an entry's folder, else {DEFAULT_HOLE}]",
)
@click.option("--seed", type=int, metavar="N", help="Repeat the cases of an earlier run.")
@click.option("--time-limit", metavar="SECONDS", help=f"CPU time for all the cases.  {_AT_MOST}")
@click.option("--memory-limit", metavar="SIZE", help=f"Memory for an entry.  {_AT_MOST}")
@click.option("--output-limit", metavar="SIZE", help=f"Output, such as 64KB.  {_AT_MOST}")
@sandbox_option
@json_option
def command(
    paths: tuple[Path, ...],
    hole: str | None,
    seed: int | None,
    time_limit: str | None,
    memory_limit: str | None,
    output_limit: str | None,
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
    asked = {"seconds": time_limit, "memory": memory_limit, "output": output_limit}
    limits = {name: _lowered(HOLES[name].limits, asked) for name, _ in entries}
    if seed is None:
        seed = secrets.randbelow(10**9)
        if entries:
            note(f"seed {seed}: --seed {seed} gives the same cases again")
    if sandbox and any(is_bundled(path) for _, path in entries) and why_no_sandbox():
        note(f"the bundled entries run without a sandbox, since {why_no_sandbox()}")
    codes: list[Exit] = []
    for name in filter(limits.__contains__, HOLES):
        chosen = [path for filed, path in entries if filed == name]
        if judgements := list(_judge_all(chosen, name, seed, limits[name], sandbox, errors)):
            if codes and not as_json:
                emit()
            emit((_leaderboard_json if as_json else _leaderboard_text)(name, seed, judgements))
            codes += [_EXITS.get(judgement.verdict, Exit.WRONG) for judgement in judgements]
    for error in errors:
        note(str(error))
    return Exit.BAD_INPUT if errors else worst(*codes)


def _lowered(limits: RunLimits, asked: dict[str, str | None]) -> RunLimits:
    """A hole's limits, which the options may lower but not raise."""
    for field, text in asked.items():
        most, is_size = getattr(limits, field), field != "seconds"
        try:
            amount = most if text is None else memory_size(text) if is_size else duration(text)
            if amount > most:
                hint = "; a bare number is megabytes" * (is_size and str(text).isdigit())
                allowed = size_text(most) if is_size else f"{most:g}s"
                raise ValueError(f"a hole allows at most {allowed}{hint}")
        except ValueError as error:
            option = f"'--{field if is_size else 'time'}-limit'"
            raise click.BadParameter(str(error), param_hint=option) from None
        limits = replace(limits, **{field: amount})  # type: ignore[arg-type]
    return limits


def _entries(
    paths: tuple[Path, ...], hole: str | None, errors: list[InputError]
) -> list[tuple[str, Path]]:
    """Each entry once, with its hole. A bad path joins the errors, and the rest go on."""
    found: dict[tuple[str, Path], Path] = {}
    for given in paths:
        try:
            for each in find_entries(given, HOLES, hole):
                if isinstance(each, LeftOut):
                    note(str(each))
                else:
                    found.setdefault((each.hole or DEFAULT_HOLE, each.path.absolute()), each.path)
        except InputError as error:
            errors.append(error)
    return [(filed, path) for (filed, _), path in found.items()]


def _judge_all(
    paths: list[Path],
    hole: str,
    seed: int,
    limits: RunLimits,
    sandbox: bool,
    errors: list[InputError],
) -> Iterator[Judgement]:
    cases = hole_cases(hole, seed)
    with progress(f"{hole} hole") as advance:
        for done, path in enumerate(paths):
            advance(done, len(paths))
            try:
                yield judge(path, cases, limits, sandbox=sandbox)
            except InputError as error:
                errors.append(error)


def _leaderboard_json(hole: str, seed: int, judgements: list[Judgement]) -> str:
    """One line an entry, in the order of the table."""
    return "\n".join(
        json_line(
            {"entry": each.entry, "hole": hole}
            | each._asdict()
            | {"seconds": each.seconds and round(each.seconds, 3)}
            | {"failure": each.failure and each.failure._asdict(), "rank": rank, "seed": seed}
        )
        for rank, each in ranked(judgements)
    )


def _leaderboard_text(hole: str, seed: int, judgements: list[Judgement]) -> str:
    """The table, and then a paragraph for each entry that was not accepted."""
    rows = [_row(rank, each) for rank, each in ranked(judgements)]
    rejections = [_rejection(each) for each in judgements if each.reason]
    return "\n\n".join([f"{hole} hole, seed {seed}\n{table(_COLUMNS, rows)}", *rejections])


def _row(rank: int | None, each: Judgement) -> list[object]:
    seconds = None if each.seconds is None else f"{each.seconds:.2f}"
    cells = each.language, rank, each.entry, each.verdict, each.tokens, each.score, seconds
    return ["-" if cell is None else cell for cell in cells]


def _rejection(each: Judgement) -> str:
    head, failure = f"{each.entry}: {each.verdict}", each.failure
    if failure is None or str(each.reason) not in failure.reason:
        head += f": {each.reason}"
    if failure is None:
        return head
    return f"{head}; the first failing instance is number {failure.number}:\n{failure}"
