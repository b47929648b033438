"""The leaderboard as one page, with no script and no request.

It is built as a tree of elements, so that whatever an author wrote can only be text.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from sumgolf_harness.judge.board.standings import (
    FULL_POINTS,
    POINTS_RULE,
    Board,
    Place,
    Result,
    evidence,
    legible,
)
from sumgolf_harness.languages.count import Count

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_SHADES = {1: "1", 2: "2–3", 4: "4–7", 8: "8 or more"}  # by the least cost of each
_UNWRITTEN = ("newline", "indent", "dedent")
_SPACING = re.compile(r"(?:\s|/\*.*?\*/)*", re.DOTALL)
_VERDICTS = {
    "WA": "wrong answer",
    "TLE": "too slow",
    "MLE": "too much memory",
    "OLE": "too much output",
    "RTE": "failed while running",
    "CE": "did not compile",
    "JE": "could not be judged",
}


def page(board: Board) -> str:
    """The whole document."""
    style = Element("style")
    style.text = Path(__file__).with_name("page.css").read_text("utf-8")
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        Element("meta", {"name": "viewport", "content": "width=device-width, initial-scale=1"}),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        _tag("title", f"Leaderboard: {', '.join(board.holes)}"),
        _tag("link", rel="icon", href="data:,"),
        style,
    )
    header = _tag(
        "header", _tag("p.brand", "sumgolf"), _tag("h1", "Leaderboard"), _tag("p", board.summary)
    )
    root = _tag("html", head, _tag("body", header, _tag("main", *_sections(board))), lang="en")
    return f"<!doctype html>\n{tostring(root, 'unicode', method='html')}\n"


def _tag(selector: str, /, *children: object, **attributes: str) -> Element:
    """An element such as `p.note`. A child that is no element is text."""
    name, *classes = selector.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {}, **attributes)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + legible(str(child), "\t\n")
        else:
            element.text = (element.text or "") + legible(str(child), "\t\n")
    return element


def _sections(board: Board) -> Iterator[Element]:
    totals = board.totals()
    most = max([1, *(total.points for total in totals)])
    rows = (_row(each.rank, each.author, each.points, most, each[2:]) for each in totals)
    table = _table(("solved", "firsts", "points"), rows)
    yield _tag(
        "section", _tag("h2", "Totals"), _tag("div.card", table), _tag("p.note", POINTS_RULE)
    )
    for hole in board.holes:
        cards = [_ranking(*each) for each in board.places(hole).items()]
        body = _tag("div.cards", *cards) if cards else _tag("p.note", "No entry was accepted.")
        yield _tag("section", _tag("h2", hole), body)
    if board.rejected:
        cards = list(map(_rejection, board.rejected))
        yield _tag("section", _tag("h2", "Rejected"), _tag("div.cards", *cards))
    if board.left_out:
        items = (_tag("li", line) for line in board.left_out)
        yield _tag("section", _tag("h2", "Not judged"), _tag("ul.note", *items))


def _table(names: Iterable[str], rows: Iterable[Element]) -> Element:
    header = (_tag("th", name, scope="col") for name in ("#", "author", *names))
    return _tag("table", _tag("thead", _tag("tr", *header)), _tag("tbody", *rows))


def _row(rank: int, author: str, points: int, most: int, cells: Iterable[object]) -> Element:
    return _tag(
        "tr.first" if rank == 1 and points else "tr",
        _tag("td", _tag("span.rank", rank)),
        _tag(
            "td",
            _tag("bdi", legible(author)),
            _tag("div.bar", style=f"width:{100 * points // most}%"),
        ),
        *(_tag("td", cell) for cell in cells),
    )


def _ranking(language: str, places: list[Place]) -> Element:
    rows = (
        _row(each.rank, each.result.author, each.points, FULL_POINTS, each.figures.values())
        for each in places
    )
    sources = (
        _source(result.judgement.entry, result.counted, unfolded=number == 0)
        for number, (_, result, _) in enumerate(places)
        if result.counted
    )
    return _tag("article.card", _tag("h3", language), _table(places[0].figures, rows), *sources)


def _rejection(result: Result) -> Element:
    hole, author, judgement, _ = result
    verdict = _tag("span.verdict", f"{judgement.verdict}: {_VERDICTS[judgement.verdict]}")
    pairs = ((_tag("dt", label), _tag("dd", text)) for label, text in evidence(judgement))
    return _tag(
        "article.card",
        _tag("h3", _tag("bdi", legible(author)), " ", verdict),
        _tag("p.note", f"{hole} · {judgement.language} · {judgement.entry}"),
        _tag("dl", *(each for pair in pairs for each in pair)),
    )


def _source(name: str, count: Count, unfolded: bool) -> Element:
    parts = [_tag("summary", name), _tag("pre", _tag("code", *_shaded(count)))]
    if count.items:
        key = (_tag(f"span.cost{least}", label) for least, label in _SHADES.items())
        parts.append(_tag("p.note.key", "A token costs", *key))
    return _tag("details", *parts, **({"open": ""} if unfolded else {}))


def _shaded(count: Count) -> Iterator[str | Element]:
    """The source as it was written, with an element for each token."""
    source, done = count.source, 0
    starts = [0, *(found.end() for found in re.finditer("\n", source)), len(source)]
    for token, cost in zip(count.items, count.costs, strict=True):
        shade = f"span.cost{[*_SHADES][bisect_right([*_SHADES], cost) - 1]}"
        if token.kind in _UNWRITTEN:
            yield _tag(f"{shade}.{token.kind}", title=f"{token.kind}: costs {cost}")
            continue
        start = _past_spacing(source, max(_past_spacing(source, done), starts[token.line - 1]))
        at = source.find(token.text, start, starts[token.line] + len(token.text))
        if at >= 0:  # a C name may be cut by a line splice, and then stays plain
            yield from (source[done:at], _tag(shade, token.text, title=f"costs {cost}"))
            done = at + len(token.text)
    yield source[done:].rstrip("\n")


def _past_spacing(source: str, at: int) -> int:
    """Only a block comment can stand before a token on its line."""
    spacing = _SPACING.match(source, at)
    return spacing.end() if spacing else at
