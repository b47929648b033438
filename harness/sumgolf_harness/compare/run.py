"""Run the workloads, a process for each trial, and hold their answers against each other."""

import json
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.limits import GB
from sumgolf_harness.compare.catalogue import workloads
from sumgolf_harness.compare.workload import (
    Measurement,
    Outcome,
    OutOfReach,
    Result,
    Workload,
    engine_of,
)
from sumgolf_harness.engines.batches import pickled
from sumgolf_harness.engines.registry import ENGINES
from sumgolf_harness.processes.programs import CannotRun
from sumgolf_harness.processes.runs import RunLimits, ending_text
from sumgolf_harness.processes.server import peak_memory
from sumgolf_harness.processes.watchdog import watch

_MOST_MEMORY = 8 * GB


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


def run_trial(workload: Workload, contender: str, seconds: float) -> Result:
    """Measure a contender, and end it if the whole process takes longer than `seconds`."""
    engine = engine_of(contender)
    added = pickled({engine: ENGINES[engine]} if engine in ENGINES else {})
    if added is None:
        return Result(
            workload, contender, "skipped", note="it is not opened by a module's function"
        )
    request = json.dumps([sys.path, added.hex()])
    with tempfile.TemporaryDirectory() as scratch:  # an ended trial cannot tidy up by itself
        command = [sys.executable, "-m", __name__, workload.name, contender, scratch]
        run = watch(command, request, RunLimits(seconds, _MOST_MEMORY, by_the_clock=True))
    if run.fault and run.fault.kind == "TLE":
        return Result(workload, contender, "out of time", note=f"more than {seconds:g} s")
    if run.fault:
        return Result(workload, contender, "failed", note=f"it {ending_text(run)}")
    outcome, details = json.loads(run.output)
    if outcome != "unconfirmed":
        return Result(workload, contender, outcome, note=details)
    return Result(workload, contender, outcome, Measurement(*details))


def _measure(name: str, contender: str) -> tuple[str, Measurement | str]:
    (workload,) = (each for each in workloads() if each.name == name)
    try:
        measurement = workload.measure(contender)
    except OutOfReach as reason:
        return "skipped", str(reason)
    except (CannotRun, InputError, LimitExceeded) as error:
        return "failed", str(error)
    return "unconfirmed", measurement._replace(peak_memory=measurement.peak_memory or peak_memory())


if __name__ == "__main__":
    sys.path[:], added = json.load(sys.stdin)
    ENGINES.update(pickle.loads(bytes.fromhex(added)))
    tempfile.tempdir = sys.argv[3]
    print(json.dumps(_measure(sys.argv[1], sys.argv[2])))
