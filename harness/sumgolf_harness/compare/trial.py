"""One measurement in a process of its own, so that its time and memory are its own."""

import json
import sys
import tempfile

from sumgolf.errors import LimitExceeded
from sumgolf.limits import GB
from sumgolf_harness.compare.catalogue import workloads
from sumgolf_harness.compare.workload import Measurement, OutOfReach, Result, Workload
from sumgolf_harness.engines.prolog.server import peak_memory
from sumgolf_harness.judge.allowance import Allowance
from sumgolf_harness.judge.cases import ending_text
from sumgolf_harness.judge.watchdog import watch
from sumgolf_harness.programs import CannotRun

_MOST_MEMORY = 8 * GB


def run_trial(workload: Workload, contender: str, seconds: float) -> Result:
    """Measure a contender, and end it if the whole process takes longer than `seconds`."""
    with tempfile.TemporaryDirectory() as scratch:  # an ended trial cannot tidy up by itself
        command = [sys.executable, "-m", __name__, workload.name, contender, scratch]
        run = watch(command, "", Allowance(seconds, _MOST_MEMORY, by_the_clock=True))
    if run.fault and run.fault.verdict == "TLE":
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
    except OutOfReach as excuse:
        return "skipped", str(excuse)
    except (CannotRun, LimitExceeded) as error:
        return "failed", str(error)
    return "unconfirmed", measurement._replace(peak_memory=measurement.peak_memory or peak_memory())


if __name__ == "__main__":
    tempfile.tempdir = sys.argv[3]
    print(json.dumps(_measure(sys.argv[1], sys.argv[2])))
