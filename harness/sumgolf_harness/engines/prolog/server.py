"""The worker's own side: the only code that imports pyswip. It runs as a script.

It reads one goal a line. Prolog prints the goal's lines straight to stdout, and a last line
follows: `% done INFERENCES PEAK_BYTES`, or `% error CAUSE`. Nothing but integers and a string
comes back through pyswip, which cannot convert rationals, big integers or `×`.
"""

import os
import re
import resource
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any, NoReturn

STATUS_MARK = "% "
EXIT_OUT_OF_MEMORY = 75

_WATCH_SECONDS = 0.02
_LEAST_STACK, _MOST_STACK = 1 << 20, 1 << 40

# Prolog reads file names by the locale, and would load the init file and packs in a home.
_HOMES = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
_ENVIRONMENT = {"LC_ALL": "C.UTF-8", **dict.fromkeys(_HOMES, os.devnull)}


def peak_memory() -> int:
    """The most bytes that this process has held."""
    try:  # on Linux, getrusage also counts what the parent held before the exec
        found = re.search(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes())
    except OSError:
        found = None
    if found:
        return int(found[1]) * 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def watch(parent: int, most_memory: int) -> NoReturn:
    """End the process, even in the middle of a query, if it is orphaned or grows too large."""
    while os.getppid() == parent:
        if peak_memory() > most_memory:
            os._exit(EXIT_OUT_OF_MEMORY)
        time.sleep(_WATCH_SECONDS)
    os._exit(0)


def run(prolog: Any, goal: str) -> int:
    """Run a goal once, and return its inferences. A full stack ends the process."""
    query = (
        f"statistics(inferences, Before), catch(\\+ \\+ ({goal}), error(resource_error(_), _), "
        "Full = true), statistics(inferences, After)"
    )
    for row in list(prolog.query(query, maxresult=1)):
        if row["Full"] == "true":
            os._exit(EXIT_OUT_OF_MEMORY)
        return int(row["After"] - row["Before"])
    raise RuntimeError(f"the goal failed: {goal}")


def start(modules: list[str], memory: int) -> Any:
    """Prolog, with the modules loaded. It only prints a syntax error, so those are counted."""
    os.environ.update(_ENVIRONMENT)
    from pyswip import Prolog

    run(Prolog, f"use_module([{','.join(modules)}]), statistics(errors, 0)")
    run(Prolog, f"set_prolog_flag(stack_limit, {min(max(memory, _LEAST_STACK), _MOST_STACK)})")
    return Prolog


def report(status: str) -> None:
    """Write the line that ends a reply."""
    os.write(1, f"{STATUS_MARK}{' '.join(status.split())[:300]}\n".encode(errors="replace"))


def serve(folder: str, parent: int, memory: int, modules: list[str]) -> NoReturn:
    """Answer goals until the input ends. Ctrl-C is for the parent to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        os.chdir(folder)  # so that no path has to be quoted for Prolog
        prolog = start(modules, memory)
        threading.Thread(target=watch, args=(parent, peak_memory() + memory)).start()
        report(f"done 0 {peak_memory()}")
        for goal in sys.stdin:
            report(f"done {run(prolog, goal)} {peak_memory()}")
    except Exception as error:
        report(f"error {error}")
    finally:
        os._exit(0)  # pyswip's exit hook can hang, and there is nothing to save


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
