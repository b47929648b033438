"""`sumgolf check`: grade answers."""

from collections import Counter
from collections.abc import Iterable, Sequence

import click

from sumgolf.checking import check
from sumgolf.errors import InputError
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.cli.inputs import PuzzleCommand, is_one_puzzle, read_arguments, reading_options
from sumgolf_harness.cli.options import json_option, limits_options, rules_options
from sumgolf_harness.cli.output import Exit, emit, json_line, note, worst
from sumgolf_harness.formats.answers import with_answers_from
from sumgolf_harness.formats.rows import ReadOptions, Row, RowOrError

_EXITS = {"correct": Exit.DONE, "undecided": Exit.UNFINISHED, "error": Exit.BAD_INPUT}


@click.command(cls=PuzzleCommand)
@click.argument("arguments", nargs=-1, metavar="[PUZZLES ANSWERS | TABLE | NUMBER...]")
@click.option("--answer", metavar="TEXT", help="One answer, to the numbers given as arguments.")
@click.option("--extract", is_flag=True, help="First find the final answer in free text.")
@click.option("--allow-negation", is_flag=True, help="Allow a minus sign before anything.")
@rules_options()
@reading_options
@click.option("--answer-field", metavar="COLUMN", help="The column of answers in a table.")
@limits_options
@json_option
def command(
    arguments: tuple[str, ...],
    answer: str | None,
    extract: bool,
    allow_negation: bool,
    rules: Rules,
    reading: ReadOptions,
    answer_field: str | None,
    limits: Limits,
    as_json: bool,
) -> Exit:
    """Grade answers, and say what is wrong with each.

    ANSWERS has a line for each puzzle of PUZZLES. A TABLE has puzzles and answers side by side.

    \b
    Examples:
      sumgolf check --answer "8/(3-8/3)" 3 3 8 8
      sumgolf solve examples/contest.in | sumgolf check examples/contest.in -
      sumgolf check --extract --rules countdown outputs.jsonl
    """
    counts: Counter[str] = Counter()
    for row in _rows(arguments, answer, reading, answer_field):
        if isinstance(row, InputError):
            note(str(row))
            name, reason = "error", str(row)
        else:
            verdict = check(
                row.answer,
                *row.puzzle,
                rules,
                extract=extract,
                allow_negation=allow_negation,
                limits=limits,
            )
            name, reason = verdict.name, verdict.reason
        counts[name] += 1
        if as_json:
            emit(json_line({"verdict": name, "reason": reason}))
        else:
            emit(name if name in ("correct", "error") else f"{name}: {reason}")
    if counts and answer is None:
        names = sorted(counts, key=lambda name: (name != "correct", -counts[name], name))
        note(f"{counts.total()} checked: " + ", ".join(f"{counts[name]} {name}" for name in names))
    return worst(*(_EXITS.get(name, Exit.WRONG) for name in counts))


def _rows(
    arguments: Sequence[str], answer: str | None, reading: ReadOptions, answer_field: str | None
) -> Iterable[RowOrError]:
    """Puzzles with their answers, from whichever form the arguments take."""
    if answer is not None:
        if not is_one_puzzle(arguments):
            raise click.UsageError("--answer needs the puzzle's numbers, such as 3 3 8 8")
        rows = read_arguments(arguments, reading)
        return (row._replace(answer=answer) for row in rows if isinstance(row, Row))
    if is_one_puzzle(arguments):
        raise click.UsageError("give the answer for these numbers with --answer TEXT")
    if len(arguments) < 2:
        table = reading._replace(with_answers=True, answer_field=answer_field)
        return read_arguments(arguments, table)
    if len(arguments) > 2:
        raise click.UsageError("give one table, or one file of puzzles and one of answers")
    if arguments[0] == arguments[1] == "-":
        raise click.UsageError("only one of PUZZLES and ANSWERS can come from stdin")
    puzzles = read_arguments(arguments[:1], reading)
    return with_answers_from(arguments[1], puzzles, answer_field, note)
