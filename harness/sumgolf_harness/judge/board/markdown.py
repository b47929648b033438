"""The leaderboard as Markdown. Whatever an author wrote is escaped or fenced."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from sumgolf_harness.judge.board.standings import POINTS_RULE, Board, Place, evidence, legible

_MARKUP = re.compile(r"[][\\`*_~#$@]|:(?=//)|(?<=www)\.")


def markdown(board: Board) -> str:
    """The whole document."""
    return "\n\n".join(_blocks(board)) + "\n"


def _blocks(board: Board) -> Iterator[str]:
    yield from ("# Leaderboard", board.summary, "## Totals", POINTS_RULE)
    yield _table(("rank", "author", "solved", "firsts", "points"), board.totals())
    for hole in board.holes:
        yield f"## {_text(hole)}"
        rankings = board.places(hole)
        if not rankings:
            yield "No entry was accepted."
        for language, places in rankings.items():
            yield f"### {_text(language)}"
            yield from _ranking(places)
    if board.rejected:
        yield "## Rejected"
    for hole, author, judgement, _ in board.rejected:
        yield f"### {_text(judgement.entry)}: {judgement.verdict}"
        yield _text(f"By {author}, for {hole}, in {judgement.language}.")
        yield _fenced("\n".join(f"{label}:\n{text}" for label, text in evidence(judgement)))
    if board.left_out:
        yield from ("## Not judged", _fenced("\n".join(map(legible, board.left_out))))


def _ranking(places: list[Place]) -> Iterator[str]:
    rows = (
        (each.rank, each.result.author, *each.figures.values(), each.result.judgement.entry)
        for each in places
    )
    yield _table(("rank", "author", *places[0].figures, "entry"), rows)
    for _, result, _ in places:
        if result.counted:
            yield from (f"#### {_text(result.judgement.entry)}", _fenced(result.counted.source))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    rule = ["---" if name in ("author", "entry") else "--:" for name in header]
    cells = (header, rule, *([_text(str(cell)) for cell in row] for row in rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", legible(text))
    return html.escape(escaped, quote=False).replace("|", "&#124;")


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join((f"{fence}text", legible(text.rstrip("\n"), "\t\n"), fence))
