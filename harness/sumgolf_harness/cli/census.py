"""`sumgolf census`."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Literal

import click

from sumgolf.census.survey import Survey, Tally, add_counts
from sumgolf.game.cards import Game
from sumgolf.game.puzzle import Value
from sumgolf.limits import Limits
from sumgolf_harness.cli import options
from sumgolf_harness.cli.game_options import game_options
from sumgolf_harness.cli.output import emit, json_line, progress
from sumgolf_harness.formats.writing import csv_line, percent

_COLUMNS = {"hand": ("numbers", "puzzles", "solvable"), "target": ("target", "hands", "solvable")}


@click.command(short_help="Count the solvable puzzles among all hands.")
@game_options
@click.option(
    "--by",
    type=click.Choice(list(_COLUMNS)),
    help="Print the full table as CSV, a row for each hand or each target.",
)
@options.jobs_option
@options.limits_options
@options.json_option
def command(
    game: Game,
    by: Literal["hand", "target"] | None,
    jobs: int,
    limits: Limits,
    as_json: bool,
) -> None:
    """Count the solvable puzzles among all the hands of a pool of cards.

    \b
    Examples:
      sumgolf census --cards 1-13 --size 4 --target 24
      sumgolf census --cards countdown
      sumgolf census --cards 1-10 --target 1-100 --by target
    """
    by_target: Counter[Value] = Counter()
    hands, targets, solvable = game.count_hands(), game.targets, 0
    if by and not as_json:
        emit(csv_line(_COLUMNS[by]))
    with progress("Counting") as show, closing(_tallies(game, limits, jobs, show)) as tallies:
        for tally in tallies:
            solvable += sum(tally.by_hand)
            if by == "target":
                add_counts(by_target, tally.by_target, limits)
            if by == "hand":
                counts = zip(tally.hands, tally.by_hand, strict=True)
                emit("\n".join(_row(by, (hand, len(targets), n), as_json) for hand, n in counts))
    if by == "target":
        for target in targets:
            emit(_row(by, (target, hands, by_target[target]), as_json))
    elif by is None:
        puzzles = hands * len(targets)
        record = {"hands": hands, "puzzles": puzzles, "solvable": solvable}
        lines = "\n".join(f"{name:10}{count}" for name, count in record.items())
        emit(json_line(record) if as_json else f"{lines} ({percent(solvable, puzzles)})")


def _row(by: str, cells: tuple[tuple[Value, ...] | Value, int, int], as_json: bool) -> str:
    if as_json:
        return json_line(dict(zip(_COLUMNS[by], cells, strict=True)))
    subject, *counts = cells
    if isinstance(subject, tuple):
        return csv_line([" ".join(map(str, subject)), *counts])
    return csv_line([subject if isinstance(subject, int) else str(subject), *counts])


def _tallies(
    game: Game, limits: Limits, jobs: int, show: Callable[[int, int], None]
) -> Generator[Tally, None, None]:
    """Each batch's tally, in order: by the kernel's threads where it sweeps, else by processes."""
    survey = Survey(game, replace(limits, threads=jobs))
    total, done = game.count_hands(), 0
    if jobs == 1 or survey.is_threaded or total <= survey.batch_size:
        yield from survey.tallies(show)
        return
    from sumgolf_harness.processes.pool import WorkerPool

    survey = Survey(game, limits.share(jobs))
    with WorkerPool(jobs) as workers:
        due = (workers.window.add(partial(survey.count, batch)) for batch in survey.batches())
        for tally in chain(chain.from_iterable(due), workers.window.drain()):
            yield tally
            show(done := done + len(tally.hands), total)
