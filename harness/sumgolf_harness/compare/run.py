"""Run the workloads one trial at a time, and hold each workload's answers against each other."""

from collections.abc import Callable, Iterator, Sequence

from sumgolf_harness.compare.trial import run_trial
from sumgolf_harness.compare.workload import Outcome, Result, Workload, engine_of


def run_workloads(
    workloads: Sequence[Workload], seconds: float, on_trial: Callable[[], None] = lambda: None
) -> Iterator[list[Result]]:
    """The results of each workload. Who runs out of time on a hard instance gets no larger one."""
    exhausted: dict[str, str] = {}
    for workload in workloads:
        results = []
        for contender in workload.contenders:
            if workload.size and contender in exhausted:
                reason = f"out of time on {exhausted[contender]}"
                results.append(Result(workload, contender, "skipped", note=reason))
            else:
                results.append(run_trial(workload, contender, seconds))
            if workload.size and results[-1].outcome == "out of time":
                exhausted[contender] = workload.name
            on_trial()
        yield [result._replace(outcome=_confirmed(result, results)) for result in results]


def _confirmed(result: Result, results: Sequence[Result]) -> Outcome:
    """A claim is verified once another engine makes it too, and none contradicts it."""
    mine = result.measurement
    if mine is None:
        return result.outcome
    if not mine.valid:
        return "wrong"
    claims = [
        (engine_of(other.contender), other.measurement.claim)
        for other in results
        if other.measurement and other.measurement.valid
    ]
    if any(claim != mine.claim for _, claim in claims):
        return "disagrees"
    confirmed = mine.claim is None or len({engine for engine, _ in claims}) > 1
    return "verified" if confirmed else "unconfirmed"
