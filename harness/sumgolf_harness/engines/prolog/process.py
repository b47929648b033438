"""One life of the worker's process: start it, talk to it with a time limit, end it."""

import os
import selectors
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from time import monotonic

from sumgolf_harness.engines.prolog import server

_LONGEST_WAIT = 3600.0  # a selector refuses a timeout of weeks


class Process:
    """A running server.py, with lines of text going in and out."""

    def __init__(self, modules: Sequence[str], memory: int) -> None:
        folder = files("sumgolf_prolog")
        command = [sys.executable, "-P", server.__file__, str(folder), str(os.getpid())]
        self.modules = modules
        self.memory = memory
        self._child = subprocess.Popen(
            [*command, str(memory), *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        self._input, self._output = self._child.stdin, self._child.stdout
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._output, selectors.EVENT_READ)
        self._lines: deque[bytes] = deque()
        self._unfinished = b""

    @property
    def pid(self) -> int:
        """The process id."""
        return self._child.pid

    def is_running(self) -> bool:
        """Whether the process has not yet ended."""
        return self._child.poll() is None

    def send(self, line: str) -> None:
        """Write a line. If the process has ended, `receive` is what says so."""
        with suppress(BrokenPipeError):
            self._input.write(f"{line}\n".encode())
            self._input.flush()

    def receive(self, seconds: float) -> str:
        """The next line. Raises TimeoutError, or EOFError if the process has ended."""
        deadline = monotonic() + seconds
        while not self._lines:
            left = deadline - monotonic()
            if left <= 0:
                raise TimeoutError
            if self._selector.select(min(left, _LONGEST_WAIT)):
                self._read()
        return self._lines.popleft().decode(errors="replace")

    def end(self) -> int:
        """Kill the process if it still runs, and return its exit code."""
        self._child.kill()
        self._selector.close()
        self._output.close()
        with suppress(BrokenPipeError):
            self._input.close()
        return self._child.wait()

    def _read(self) -> None:
        chunk = os.read(self._output.fileno(), 1 << 16)
        if not chunk:
            raise EOFError
        *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
        self._lines.extend(lines)
