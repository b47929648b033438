"""Run a command in a folder, with no environment and within an allowance, in bubblewrap or not."""

import math
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from sumgolf.limits import GB
from sumgolf_harness.judge.allowance import HOLE_ALLOWANCE, Allowance, Run
from sumgolf_harness.judge.mounts import mounts
from sumgolf_harness.judge.watchdog import MOST_ERRORS, watch
from sumgolf_harness.programs import CannotRun, require

_BOX = "/box"
_ISOLATION = ("--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent")
_SPARE_ADDRESS_SPACE = 8 * GB


def run_in_sandbox(
    command: Sequence[str], folder: Path, stdin: str, allowance: Allowance, building: bool = False
) -> Run:
    """Run in bubblewrap. Only a build may write, and only in the folder."""
    with TemporaryFile() as status:
        wrapped = [
            *(require("bwrap"), *_ISOLATION, "--as-pid-1"),
            *("--json-status-fd", str(status.fileno())),
            *mounts(Path(command[0])),
            *("--bind" if building else "--ro-bind", str(folder), _BOX, "--chdir", _BOX),
            *("--proc", "/proc", "--dev", "/dev"),
            *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
            *_limited(command, allowance, building),
        ]
        run = watch(wrapped, stdin, allowance, pass_fds=[status.fileno()])
        # bubblewrap reports an exit code only for a command that it managed to start.
        started = b"exit-code" in os.pread(status.fileno(), 1 << 12, 0)
    if not started and (run.fault is None or run.fault.verdict == "RTE"):
        cause = " ".join(run.errors.split())[:200] or "it ran nothing"
        raise CannotRun(f"bubblewrap does not work here: {cause}")
    return run


def run_in_the_open(
    command: Sequence[str], folder: Path, stdin: str, allowance: Allowance, building: bool = False
) -> Run:
    """Run with the same limits, but with all of this user's rights."""
    return watch(_limited(command, allowance, building), stdin, allowance, folder)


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
        run = run_in_sandbox(["true"], Path(folder), "", HOLE_ALLOWANCE)
    if run.fault:
        raise CannotRun(f"bubblewrap does not work here: {path} {run.fault.reason}")


def _limited(command: Sequence[str], allowance: Allowance, building: bool) -> list[str]:
    """The command under a shell, with loose resource limits in case the watchdog is held up.

    The shell stays as process 1 of the sandbox. So signals reach the entry as they do anywhere,
    its CPU time is reported, and the kernel ends whatever it leaves behind.
    """
    limits = {
        "c": 0,
        "t": math.ceil(allowance.seconds) + 2,
        "v": (allowance.memory + _SPARE_ADDRESS_SPACE) >> 10,
        "f": max(allowance.output, MOST_ERRORS) // 512 + 2,
        "n": 64,
    }
    script = "".join(f"ulimit -{flag} {value} 2>/dev/null; " for flag, value in limits.items())
    tools = [f"PATH={Path(command[0]).parent}:/usr/bin:/bin", "TMPDIR=."] if building else []
    return ["/bin/sh", "-c", script + '/usr/bin/env -i "$@"; exit $?', "sh", *tools, *command]
