"""One entry's verdict on one hole, and the order of a leaderboard."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from sumgolf_harness.judge.cases import Case, Failure, failures, input_text
from sumgolf_harness.judge.entries import entry_name
from sumgolf_harness.judge.program import NotAProgram, Program, count_entry
from sumgolf_harness.languages.registry import LANGUAGES, language_of
from sumgolf_harness.processes.programs import CannotRun
from sumgolf_harness.processes.runs import HOLE_LIMITS, RunLimits, ending_text


class Judgement(NamedTuple):
    """What became of an entry. A figure is None if the entry never got that far."""

    entry: str
    language: str
    verdict: Literal["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"]
    tokens: int | None = None
    score: int | None = None
    seconds: float | None = None
    reason: str | None = None
    failure: Failure | None = None


def judge(
    path: Path, cases: Sequence[Case], limits: RunLimits = HOLE_LIMITS, *, sandbox: bool = True
) -> Judgement:
    """Judge an entry. Raises InputError for a file that is unreadable, too large or no source."""
    known = Judgement(entry_name(path), language_of(path).name, "JE")
    try:
        count = count_entry(path)
        known = known._replace(tokens=count.tokens, score=count.score)
        with Program(path, sandbox=sandbox) as program:
            run = program.run(input_text(cases), limits)
    except NotAProgram as error:
        place = f"line {error.line}: " if error.line else ""
        return known._replace(verdict="CE", reason=place + error.cause)
    except (CannotRun, OSError) as error:
        return known._replace(verdict="JE", reason=str(error))
    known = known._replace(seconds=run.seconds)
    # A bad ending decides the verdict; otherwise the first failed case does.
    if run.fault and run.fault.kind == "CE":
        return known._replace(verdict="CE", reason=run.fault.reason)
    first = next(iter(failures(cases, run)), None)
    if run.fault:
        return known._replace(verdict=run.fault.kind, reason=ending_text(run), failure=first)
    if first:
        return known._replace(verdict="WA", reason=first.reason, failure=first)
    return known._replace(verdict="AC")


def ranked(judgements: Iterable[Judgement]) -> Iterator[tuple[int | None, Judgement]]:
    """Accepted entries by language, each with its place by score; then the rest, with none."""
    judgements = list(judgements)
    accepted = [judgement for judgement in judgements if judgement.verdict == "AC"]
    for language in LANGUAGES:
        rivals = [judgement for judgement in accepted if judgement.language == language]
        rivals.sort(key=lambda judgement: (judgement.score, judgement.tokens, judgement.entry))
        scores = [judgement.score for judgement in rivals]
        yield from ((scores.index(judgement.score) + 1, judgement) for judgement in rivals)
    yield from ((None, judgement) for judgement in judgements if judgement.verdict != "AC")
