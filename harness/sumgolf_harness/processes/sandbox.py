"""Run a command in a folder, with no environment and within limits, in bubblewrap or not."""

import math
import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from sumgolf.limits import GB
from sumgolf_harness.processes.mounts import ENV, SHELL, mounts
from sumgolf_harness.processes.programs import CannotRun, require
from sumgolf_harness.processes.runs import HOLE_LIMITS, Run, RunLimits
from sumgolf_harness.processes.watchdog import watch

_BOX = "/box"
_ISOLATION = ("--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent")
_SPARE_ADDRESS_SPACE = 8 * GB
_OPEN_FILES = 64
_BLOCK = 512


class Job(NamedTuple):
    """A command of a language, and its folder. Only a build may write, and only there."""

    command: tuple[str, ...]
    folder: Path
    other_homes: tuple[str, ...] = ()
    building: bool = False


def run_in_sandbox(job: Job, stdin: str, limits: RunLimits) -> Run:
    """Run in bubblewrap. Raises CannotRun if it is bubblewrap that fails."""
    with TemporaryFile() as status:
        wrapped = [
            *(str(ENV), "-i", require("bwrap"), *_ISOLATION, "--as-pid-1"),
            *("--json-status-fd", str(status.fileno())),
            *mounts(Path(job.command[0]), job.other_homes, job.building),
            *("--bind" if job.building else "--ro-bind", str(job.folder), _BOX, "--chdir", _BOX),
            *("--proc", "/proc", "--dev", "/dev"),
            *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
            *_limited(job, limits),
        ]
        run = watch(wrapped, stdin, limits, pass_fds=[status.fileno()])
        # bubblewrap reports an exit code only for a command that it managed to start.
        started = b"exit-code" in os.pread(status.fileno(), 1 << 12, 0)
    if not started and (run.fault is None or run.fault.kind == "RTE"):
        cause = " ".join(run.errors.split())[:200] or "it ran nothing"
        raise CannotRun(f"bubblewrap does not work here: {cause}")
    return run


def run_in_the_open(job: Job, stdin: str, limits: RunLimits) -> Run:
    """Run with the same limits, but with all of this user's rights."""
    return watch(_limited(job, limits), stdin, limits, job.folder)


def why_no_sandbox() -> str | None:
    """Why bubblewrap cannot be used on this machine, or None if it can."""
    try:
        _try_bubblewrap(require("bwrap"))
    except (CannotRun, OSError) as error:
        return str(error)
    return None


@cache
def _try_bubblewrap(path: str) -> None:
    with TemporaryDirectory(prefix="sumgolf-") as folder:
        run = run_in_sandbox(Job((str(ENV),), Path(folder)), "", HOLE_LIMITS)
    if run.fault:
        raise CannotRun(f"bubblewrap does not work here: {path} {run.fault.reason}")


def _limited(job: Job, limits: RunLimits) -> list[str]:
    """The command under a shell, with loose resource limits in case the watchdog is held up.

    The shell stays as process 1 of the sandbox. So signals reach the entry as they do anywhere,
    its CPU time is reported, and the kernel ends whatever it leaves behind.
    """
    ulimits = {
        "c": 0,
        "t": math.ceil(limits.seconds) + 2,
        "v": (limits.memory + _SPARE_ADDRESS_SPACE) >> 10,
        "f": max(limits.output, limits.errors) // _BLOCK + 2,
        "n": _OPEN_FILES,
    }
    script = "".join(f"ulimit -{flag} {value} 2>/dev/null; " for flag, value in ulimits.items())
    for_builds = [f"PATH={Path(job.command[0]).parent}:/usr/bin:/bin", "TMPDIR=."]
    arguments = [*(for_builds if job.building else ()), *job.command]
    return [str(SHELL), "-c", f'{script}{ENV} -i "$@"; exit $?', "sh", *arguments]
