"""The parent's side of server.py. Whatever goes wrong, the child is killed and started afresh."""

import os
import sys
from collections.abc import Generator, Sequence
from pathlib import Path
from time import monotonic
from types import ModuleType

from sumgolf.errors import LimitExceeded
from sumgolf.limits import Limits
from sumgolf_harness.processes import server
from sumgolf_harness.processes.child import Child
from sumgolf_harness.processes.programs import CannotRun, Closing
from sumgolf_harness.processes.runs import complaint, exit_fault
from sumgolf_harness.processes.server import DONE, ERROR, EXIT_OUT_OF_MEMORY

_START_SECONDS = 60.0


class QueryFailed(CannotRun):
    """The child crashed or raised an error in one request. The next may well succeed."""


class Client(Closing):
    """Keeps a child that serves a module's `load`, for one request at a time."""

    def __init__(self, name: str, served: ModuleType, folder: Path | None = None) -> None:
        self.inferences = 0
        """The total of all the requests that have finished, where the child counts them."""
        self.peak_memory = 0
        """The most bytes that the child had held at the end of any request."""
        self.idle = False
        """Whether the child has finished its last request."""
        self._name, self._file, self._folder = name, str(served.__file__), folder
        self._child: Child | None = None
        self._command: list[str] = []

    @property
    def pid(self) -> int | None:
        """The id of the child, while there is one."""
        return self._child.pid if self._child else None

    def start(self, arguments: Sequence[str], memory: int) -> bool:
        """Have an idle child that was loaded so, or raise CannotRun. Returns whether it is new."""
        script = sys.executable, "-P", server.__file__
        command = [*script, str(os.getpid()), str(memory), self._file, *arguments]
        if self._child and self.idle and command == self._command and self._child.is_running():
            return False
        self.close()
        self._child, self._command = Child(command, self._folder), command
        try:
            list(self.reply(None, Limits(_START_SECONDS, memory)))
        except (LimitExceeded, QueryFailed) as error:
            raise CannotRun(self._start_text(error)) from None
        return True

    def reply(
        self, request: str | None, limits: Limits, *, each: bool = False
    ) -> Generator[str, None, None]:
        """The started child's lines, as they come. The time limit is for all, or for `each`.

        Only time spent waiting counts, so a slow reader does not use it up.
        """
        child, seconds, self.idle = self._child, limits.seconds, False
        assert child is not None
        try:
            if request is not None:
                child.send(request)
            while True:
                asked = monotonic()
                line = self._receive(child, seconds, limits)
                if line.startswith(DONE):
                    break
                seconds -= 0 if each else monotonic() - asked
                yield line
        except BaseException:  # Ctrl-C too, and a reader that stops early
            child.end()
            raise
        inferences, peak_memory = map(int, line.removeprefix(DONE).split())
        self.inferences += inferences
        self.peak_memory, self.idle = max(self.peak_memory, peak_memory), True

    def close(self) -> None:
        """End the child. `start` makes another."""
        child, self._child, self.idle = self._child, None, False
        if child:
            child.end()

    def _receive(self, child: Child, seconds: float, limits: Limits) -> str:
        """The next line, or the error that says why there is none."""
        try:
            line = child.receive(seconds)
        except TimeoutError:
            raise limits.out_of_time() from None
        except EOFError:
            if (code := child.end()) == EXIT_OUT_OF_MEMORY:
                raise limits.out_of_memory() from None
            raise QueryFailed(f"{self._name} {self._crash_text(code, child.errors)}") from None
        if line.startswith(ERROR):
            raise QueryFailed(f"{self._name} failed: {line.removeprefix(ERROR)}")
        return line

    def _start_text(self, error: Exception) -> str:
        return f"{self._name} could not start: {error}"

    def _crash_text(self, code: int, errors: str) -> str:
        fault, said = exit_fault(code), complaint(errors)
        return (fault.reason if fault else "exited") + (f" ({said})" if said else "")
