"""A hole's judgements, as `judge` shows them."""

from sumgolf_harness.cli.failures import failure_json, failure_text
from sumgolf_harness.cli.output import json_line, table
from sumgolf_harness.judge.verdicts import Judgement, ranked

_COLUMNS = ("language", "rank", "entry", "verdict", "tokens", "score", "seconds")


def leaderboard_json(hole: str, seed: int, judgements: list[Judgement]) -> str:
    """One line an entry, in the order of the table."""
    return "\n".join(
        json_line(
            {"entry": each.entry, "hole": hole}
            | each._asdict()
            | {"seconds": each.seconds and round(each.seconds, 3)}
            | {"failure": failure_json(each.failure), "rank": rank, "seed": seed}
        )
        for rank, each in ranked(judgements)
    )


def leaderboard_text(hole: str, seed: int, judgements: list[Judgement]) -> str:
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
    return (
        f"{head}; the first failing instance is number {failure.number}:\n{failure_text(failure)}"
    )
