"""`sumgolf judge`: test golf entries, and rank those accepted."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

import click

from sumgolf.errors import InputError
from sumgolf_harness.cli.options import config_option, json_option, sandbox_option
from sumgolf_harness.cli.output import Exit, emit, json_line, note, progress, table, worst
from sumgolf_harness.cli.tokens import use_languages
from sumgolf_harness.formats.saving import saved
from sumgolf_harness.judge.board.markdown import markdown
from sumgolf_harness.judge.board.page import page
from sumgolf_harness.judge.board.standings import Board, Result, legible
from sumgolf_harness.judge.cases import Hole
from sumgolf_harness.judge.entries import BUNDLE, Entry, LeftOut, find_entries, is_bundled, locate
from sumgolf_harness.judge.holes import DEFAULT_HOLE, HOLES, hole_batches, load_hole
from sumgolf_harness.judge.judging import Judgement, judge
from sumgolf_harness.judge.program import count_entry, why_missing
from sumgolf_harness.languages.registry import language_of
from sumgolf_harness.processes.amounts import duration, memory_size, size_text
from sumgolf_harness.processes.runs import RunLimits
from sumgolf_harness.processes.sandbox import why_no_sandbox

_COLUMNS = ("language", "rank", "entry", "verdict", "tokens", "score", "seconds")
_AT_MOST = "[default, and at most: the hole's]"
_EXITS = {"AC": Exit.DONE, "JE": Exit.UNFINISHED}
_PUBLISHED = {
    "results.jsonl": b'"verdict": ',
    "leaderboard.md": b" accepted, with seed ",
    "index.html": b'<p class="brand">sumgolf</p>',
}
"""The files of `--out`, each with the mark of an earlier leaderboard, which may be replaced."""


@click.command("judge", short_help="Test golf entries, and rank those accepted.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[ENTRY|DIR]...")
@click.option(
    "--hole",
    metavar="NAME|DIR",
    help=f"A bundled hole, or a hole's folder.  [default: by an entry's path, else {DEFAULT_HOLE}]",
)
@click.option("--language", metavar="NAME", help="Prefer this language: c17 for .c files.")
@click.option("--seed", type=int, metavar="N", help="Repeat the cases of an earlier run.")
@click.option("--time-limit", metavar="SECONDS", help=f"CPU time for one run.  {_AT_MOST}")
@click.option("--memory-limit", metavar="SIZE", help=f"Memory for an entry.  {_AT_MOST}")
@click.option("--output-limit", metavar="SIZE", help=f"Output, such as 64KB.  {_AT_MOST}")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write index.html, leaderboard.md and results.jsonl here.",
)
@click.option("--show-source", is_flag=True, help="With --out, publish each author's best entries.")
@config_option
@sandbox_option
@json_option
def command(
    paths: tuple[Path, ...],
    hole: str | None,
    language: str | None,
    seed: int | None,
    time_limit: str | None,
    memory_limit: str | None,
    output_limit: str | None,
    out: Path | None,
    show_source: bool,
    sandbox: bool,
    as_json: bool,
) -> Exit:
    """Test golf entries in a sandbox, and rank those accepted; the bundled ones by default.

    \b
    Examples:
      sumgolf judge
      sumgolf judge mine.py golf/contest
      sumgolf judge --hole clock --seed 7 mine.pl
      sumgolf judge --hole countdown entries --out site --show-source
    """
    if show_source and out is None:
        raise click.UsageError("--show-source needs --out DIR")
    chosen = None if hole is None else load_hole(hole)
    use_languages(chosen.languages if chosen else (), language)
    holes = HOLES | ({chosen.name: chosen} if chosen else {})
    everything = BUNDLE if chosen is None or hole in HOLES else chosen.statement.parent
    found = _Found(out)
    for given in paths or (everything,):
        found.add(given, holes, chosen and chosen.name)
    asked = {"seconds": time_limit, "memory": memory_limit, "output": output_limit}
    limits = {name: _lowered(holes[name].limits, asked) for name, _ in found.entries}
    if out and found.entries:
        _prepare(out)
    if seed is None:
        seed = secrets.randbelow(10**9)
        if found.entries:
            note(f"seed {seed}: --seed {seed} gives the same cases again")
    if sandbox and any(is_bundled(path) for _, path in found.entries) and why_no_sandbox():
        note(f"the bundled entries run without a sandbox, since {why_no_sandbox()}")
    results: list[Result] = []
    for name in filter(limits.__contains__, holes):
        limited = holes[name]._replace(name=name, limits=limits[name])
        if judged := list(_judge_all(found, limited, seed, sandbox, show_source)):
            if results and not as_json:
                emit()
            emit((_leaderboard_json if as_json else _leaderboard_text)(Board(judged, seed)))
            results += judged
    for error in found.errors:
        note(legible(str(error)))
    if out and results:
        _publish(Board(results, seed, [*found.left_out, *map(str, found.errors)]), out)
    codes = (_EXITS.get(result.judgement.verdict, Exit.WRONG) for result in results)
    return Exit.BAD_INPUT if found.errors else worst(*codes)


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


class _Found:
    """Each entry once, by its hole and path. A bad path joins the errors, and the rest go on."""

    def __init__(self, out: Path | None) -> None:
        self._out = out and out.resolve()
        self.entries: dict[tuple[str, Path], Entry] = {}
        self.left_out: list[str] = []
        self.errors: list[InputError] = []

    def add(self, given: Path, holes: dict[str, Hole], hole: str | None) -> None:
        """Take in whatever a path names."""
        try:
            for each in find_entries(given, holes, hole):
                if isinstance(each, LeftOut):
                    if each.path.absolute().parent.resolve() != self._out:
                        self._leave_out(str(each))
                elif not (locate(given).is_dir() and self._can_do_without(each.path)):
                    self.entries.setdefault((each.hole or DEFAULT_HOLE, each.path.absolute()), each)
        except InputError as error:
            self.errors.append(error)

    def _can_do_without(self, path: Path) -> bool:
        language = language_of(path)
        missing = language.optional and is_bundled(path) and why_missing(language)
        if missing:
            self._leave_out(f"the bundled {language.name} entries are not judged, since {missing}")
        return bool(missing)

    def _leave_out(self, why: str) -> None:
        if why not in self.left_out:
            self.left_out.append(why)
            note(legible(why))


def _judge_all(
    found: _Found, hole: Hole, seed: int, sandbox: bool, show_source: bool
) -> Iterator[Result]:
    entries = [entry for (name, _), entry in found.entries.items() if name == hole.name]
    batches = hole_batches(hole, seed)
    with progress(f"{hole.name} hole") as advance:
        for done, (path, _, author) in enumerate(entries):
            advance(done, len(entries))
            try:
                judgement = judge(path, batches, hole.limits, sandbox=sandbox)
                shown = show_source and judgement.verdict == "AC"
                yield Result(hole.name, author, judgement, count_entry(path) if shown else None)
            except InputError as error:
                found.errors.append(error)


def _prepare(out: Path) -> None:
    """Before the long wait: the folder can be written, and nothing else in it would be lost."""
    try:
        for name, mark in _PUBLISHED.items():
            path = out / name
            if path.exists() and not (path.is_file() and mark in (path.read_bytes() or mark)):
                cause = "it is no leaderboard, and would be overwritten; name another folder"
                raise InputError(cause, str(path))
        out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", str(out)) from None


def _publish(board: Board, out: Path) -> None:
    """Each file is replaced whole, so that a server never shows half of one."""
    texts = f"{_leaderboard_json(board)}\n", markdown(board), page(board)
    for name, text in zip(_PUBLISHED, texts, strict=True):
        with saved(out / name) as file:
            file.write(text.encode())
    note(f"the leaderboard is {out / 'index.html'}")


def _leaderboard_json(board: Board) -> str:
    """One line an entry, in the order of the tables."""
    return "\n".join(
        json_line(
            {"entry": each.entry, "author": author, "hole": hole}
            | each._asdict()
            | {"seconds": each.seconds and round(each.seconds, 3)}
            | {"failure": each.failure and each.failure._asdict(), "rank": rank, "seed": board.seed}
        )
        for hole in board.holes
        for rank, (_, author, each, _) in board.ranked(hole)
    )


def _leaderboard_text(board: Board) -> str:
    """One hole's table, and then a paragraph for each entry that was not accepted."""
    (hole,) = board.holes
    rows = [_row(rank, each.judgement) for rank, each in board.ranked(hole)]
    rejections = [_rejection(each.judgement) for each in board.rejected]
    return "\n\n".join([f"{hole} hole, seed {board.seed}\n{table(_COLUMNS, rows)}", *rejections])


def _row(rank: int | None, each: Judgement) -> list[object]:
    seconds = None if each.seconds is None else f"{each.seconds:.2f}"
    cells = each.language, rank, legible(each.entry), each.verdict, each.tokens, each.score, seconds
    return ["-" if cell is None else cell for cell in cells]


def _rejection(each: Judgement) -> str:
    head, failure = f"{legible(each.entry)}: {each.verdict}", each.failure
    if each.further_reason:
        head += f": {each.further_reason}"
    if failure is None:
        return head
    return f"{head}; the first failing instance is number {failure.number}:\n{failure}"
