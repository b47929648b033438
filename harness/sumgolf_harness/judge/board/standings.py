"""What a leaderboard says: each author's best entries, the totals, and the rejections."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sumgolf_harness.judge.judging import Judgement, ranked
from sumgolf_harness.languages.count import Count

FULL_POINTS = 1000
POINTS_RULE = (
    f"In each hole and language the lowest score earns {FULL_POINTS} points, "
    "and any other its share: twice the score, half the points."
)


class Result(NamedTuple):
    """A judged entry. It has its `counted` source only if that is to be shown."""

    hole: str
    author: str
    judgement: Judgement
    counted: Count | None = None


class Place(NamedTuple):
    """An author's best entry in one hole and language."""

    rank: int
    result: Result
    points: int

    @property
    def figures(self) -> dict[str, int | None]:
        """Its columns, by name. A language with no tokens is ranked by bytes."""
        score, tokens = self.result.judgement.score, self.result.judgement.tokens
        size = {"bytes": score} if tokens is None else {"score": score, "tokens": tokens}
        return size | {"points": self.points}


class Total(NamedTuple):
    """An author's places, added up."""

    rank: int
    author: str
    solved: int
    firsts: int
    points: int


class Board(NamedTuple):
    """A run of the judge. `left_out` says of each other file why it was not judged."""

    results: Sequence[Result]
    seed: int
    left_out: Sequence[str] = ()

    @property
    def holes(self) -> list[str]:
        """The holes that have entries."""
        return list(dict.fromkeys(result.hole for result in self.results))

    @property
    def rejected(self) -> list[Result]:
        """The entries that were not accepted."""
        return [result for result in self.results if result.judgement.verdict != "AC"]

    @property
    def summary(self) -> str:
        """The contest in a line."""
        accepted = len(self.results) - len(self.rejected)
        return f"{accepted} of {len(self.results)} accepted, with seed {self.seed}."

    def ranked(self, hole: str) -> Iterator[tuple[int | None, Result]]:
        """A hole's accepted entries by language, each with its rank; then the rest, with none."""
        results = [each for each in self.results if each.hole == hole]
        result_of = {id(each.judgement): each for each in results}  # two may be equal
        order = ranked(each.judgement for each in results)
        return ((rank, result_of[id(judgement)]) for rank, judgement in order)

    def places(self, hole: str) -> dict[str, list[Place]]:
        """A hole's ranking in each language. Equal scores share a place."""
        best: defaultdict[str, dict[str, Result]] = defaultdict(dict)
        for rank, result in self.ranked(hole):
            if rank:
                best[result.judgement.language].setdefault(result.author, result)
        return {language: list(_places([*each.values()])) for language, each in best.items()}

    def totals(self) -> list[Total]:
        """Every author, by points."""
        held: dict[str, list[Place]] = {result.author: [] for result in self.results}
        for hole in self.holes:
            for places in self.places(hole).values():
                for place in places:
                    held[place.result.author].append(place)
        points = {author: sum(place.points for place in held[author]) for author in held}
        authors = sorted(held, key=lambda author: (-points[author], author))
        order = [points[author] for author in authors]
        return [
            Total(
                order.index(points[author]) + 1,
                author,
                len(held[author]),
                sum(place.rank == 1 for place in held[author]),
                points[author],
            )
            for author in authors
        ]


def _places(results: list[Result]) -> Iterator[Place]:
    scores = [result.judgement.score or 0 for result in results]
    for result, score in zip(results, scores, strict=True):
        points = FULL_POINTS * scores[0] // score if score else FULL_POINTS
        yield Place(scores.index(score) + 1, result, points)


def evidence(judgement: Judgement) -> Iterator[tuple[str, str]]:
    """The labelled texts that explain a rejection."""
    failure = judgement.failure
    if failure:
        yield f"instance {failure.number}", failure.instance.rstrip("\n")
        yield "printed", failure.printed_text
        yield "why", failure.reason
    if judgement.further_reason:
        yield "ending" if failure else "why", judgement.further_reason


def legible(text: str, kept: str = "") -> str:
    """Text with an escape for each character that is unseen, or that reorders what follows."""
    return "".join(c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text)
