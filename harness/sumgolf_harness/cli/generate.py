"""`sumgolf generate`: a set of solvable puzzles."""

from collections.abc import Iterator, Sequence

import click

from sumgolf.errors import InputError
from sumgolf.game.cards import Game, Targets
from sumgolf.game.puzzle import Puzzle
from sumgolf.generating.difficulty import is_rated, rating
from sumgolf.generating.generator import (
    LEVELS,
    MAX_RATED,
    GeneratedPuzzle,
    Level,
    fresh_seed,
    generate,
)
from sumgolf.limits import Limits
from sumgolf_harness.cli.game_options import game_options
from sumgolf_harness.cli.options import json_option, limits_options
from sumgolf_harness.cli.output import emit, json_line, note, progress
from sumgolf_harness.formats.files import read_file
from sumgolf_harness.formats.lines import display_name
from sumgolf_harness.formats.rows import ReadOptions
from sumgolf_harness.formats.writing import contest_text


@click.command("generate", short_help="Make a set of solvable puzzles.")
@click.option(
    "--count", "-n", type=click.IntRange(0), default=10, metavar="N", help="How many puzzles."
)
@click.option(
    "--seed",
    type=int,
    metavar="SEED",
    help="The same seed gives the same set.  [default: a fresh one, printed on stderr]",
)
@game_options
@click.option(
    "--difficulty",
    type=click.Choice(LEVELS),
    help="Only the easiest, the middle or the hardest third.",
)
@click.option(
    "--exclude",
    multiple=True,
    metavar="FILE",
    help="Leave out the puzzles of a contest file or a table. May be repeated.",
)
@click.option("--numbers-field", metavar="COLUMN", help="An excluded table's column of numbers.")
@click.option("--target-field", metavar="COLUMN", help="An excluded table's column of targets.")
@click.option("--target-last", is_flag=True, help="An excluded row's last number is its target.")
@limits_options
@json_option
def command(
    count: int,
    seed: int | None,
    game: Game,
    difficulty: Level | None,
    exclude: Sequence[str],
    numbers_field: str | None,
    target_field: str | None,
    target_last: bool,
    limits: Limits,
    as_json: bool,
) -> None:
    """Make a set of solvable puzzles, none of them twice, as a contest file.

    \b
    Examples:
      sumgolf generate --count 100 --seed 1 > test.in
      sumgolf generate --count 1000 --exclude test.in --json > train.jsonl
      sumgolf generate --cards countdown --difficulty hard
    """
    pool, size, targets, rules = game
    reading = ReadOptions(None, "last" if target_last else None, numbers_field, target_field)
    if len(targets) == 1:
        reading = reading._replace(default_target=targets[0])
    excluded = [puzzle for path in exclude for puzzle in _excluded(path, reading, size, targets)]
    if seed is None:
        seed = fresh_seed()
        note(f"sumgolf: seed {seed}")
    with progress("Generating") as advance:
        puzzles = generate(
            count,
            seed=seed,
            cards=pool,
            size=size,
            target=targets,
            rules=rules,
            difficulty=difficulty,
            exclude=excluded,
            limits=limits,
            progress=advance,
        )
    for puzzle in puzzles:
        text = _json(puzzle) if as_json else contest_text([Puzzle(puzzle.numbers, puzzle.target)])
        emit(text.rstrip())


def _excluded(path: str, reading: ReadOptions, size: int, targets: Targets) -> Iterator[Puzzle]:
    """A file's puzzles. A bad row ends the command: to skip it could let its puzzle through."""
    read = relevant = False
    for row in read_file(path, reading, note):
        if isinstance(row, InputError):
            raise row
        numbers, target = row.puzzle
        read = True
        if len(numbers) == size and targets[0] <= target <= targets[-1]:
            relevant = True
            yield row.puzzle
    if read and not relevant:
        note(f"{display_name(path)}: excludes nothing, as its puzzles differ in size or target")


def _json(puzzle: GeneratedPuzzle) -> str:
    """A puzzle with its simplest solution and its difficulty, if it can be rated."""
    rated = len(puzzle.numbers) <= MAX_RATED and is_rated(puzzle.rules)
    distinct = puzzle.solutions() if rated else [puzzle.expression]
    return json_line(
        {
            "numbers": puzzle.numbers,
            "target": puzzle.target,
            "expression": distinct[0],
            "difficulty": rating(puzzle.numbers, distinct) if rated else None,
        }
    )
