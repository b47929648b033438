"""A Prolog that survives its queries: whatever goes wrong, it is killed and started afresh."""

import os
import sys
from collections.abc import Generator, Sequence
from importlib.resources import files
from time import monotonic

from sumgolf.limits import Limits
from sumgolf_harness.engines.prolog import server
from sumgolf_harness.engines.prolog.server import EXIT_OUT_OF_MEMORY, STATUS_MARK
from sumgolf_harness.processes.child import Child
from sumgolf_harness.processes.programs import CannotRun, Closing, require

_START_SECONDS = 60.0


class QueryFailed(CannotRun):
    """Prolog crashed or raised an error in one query. The next may well succeed."""


class _Process(Child):
    """One life of server.py."""

    def __init__(self, modules: Sequence[str], memory: int) -> None:
        folder = files("sumgolf_prolog")
        command = [sys.executable, "-P", server.__file__, str(folder), str(os.getpid())]
        super().__init__([*command, str(memory), *modules])
        self.modules = modules
        self.memory = memory


class Worker(Closing):
    """Runs goals that print lines, one goal at a time. The process starts at the first."""

    def __init__(self) -> None:
        require("swipl")
        self.inferences = 0
        """The total of all the goals that have finished, without the loading of modules."""
        self.peak_memory = 0
        """The most bytes that the process had held at the end of any goal."""
        self._process: _Process | None = None
        self._idle = False

    @property
    def pid(self) -> int | None:
        """The id of the process, while there is one."""
        return self._process.pid if self._process else None

    def lines(
        self, modules: Sequence[str], goal: str, limits: Limits, *, each: bool = False
    ) -> Generator[str, None, None]:
        """What a goal prints, as it comes. The time limit is for it all, or for `each` line.

        Only time spent waiting counts, so a slow reader does not use it up.
        """
        seconds = limits.seconds
        process = self._process_for(modules, limits.memory)
        self._idle = False
        try:
            process.send(goal)
            while True:
                asked = monotonic()
                line = self._receive(process, seconds, limits)
                if line.startswith(STATUS_MARK):
                    return self._finish(line)
                if not each:
                    seconds -= monotonic() - asked
                yield line
        except BaseException:  # Ctrl-C too, and a reader that stops early
            process.end()
            raise

    def close(self) -> None:
        """End the process. A later goal starts another."""
        process, self._process = self._process, None
        if process:
            process.end()

    def _process_for(self, modules: Sequence[str], memory: int) -> _Process:
        """The running process if it suits, or else a new one, once it is ready."""
        old = self._process
        suits = old and self._idle and (old.modules, old.memory) == (modules, memory)
        if old and suits and old.is_running():
            return old
        self.close()
        self._process = _Process(modules, memory)
        try:
            self._await_start(self._process)
        except BaseException:
            self.close()
            raise
        return self._process

    def _await_start(self, process: _Process) -> None:
        """Wait until the modules are loaded, or raise CannotRun."""
        try:
            while not (line := process.receive(_START_SECONDS)).startswith(STATUS_MARK):
                pass
            self._finish(line)
        except QueryFailed as error:
            raise CannotRun(f"pyswip could not start: {error}") from None
        except (TimeoutError, EOFError):
            raise CannotRun("pyswip could not start: SWI-Prolog hung or crashed") from None

    def _receive(self, process: _Process, seconds: float, limits: Limits) -> str:
        """The next line, or the error that says why there is none."""
        try:
            return process.receive(seconds)
        except TimeoutError:
            raise limits.out_of_time() from None
        except EOFError:
            code = process.end()
        if code == EXIT_OUT_OF_MEMORY:
            raise limits.out_of_memory()
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        raise QueryFailed(f"SWI-Prolog crashed, with {how}")

    def _finish(self, status: str) -> None:
        """Take in the line that ends a reply."""
        outcome, _, details = status.removeprefix(STATUS_MARK).partition(" ")
        if outcome != "done":
            raise QueryFailed(f"SWI-Prolog failed: {details}")
        inferences, peak_memory = map(int, details.split())
        self.inferences += inferences
        self.peak_memory = max(self.peak_memory, peak_memory)
        self._idle = True
