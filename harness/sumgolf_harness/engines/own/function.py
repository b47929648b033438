"""A Python function or a Prolog predicate as an engine."""

import json
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sumgolf.checking import verify
from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import Rules
from sumgolf.limits import Limits
from sumgolf_harness.engines.fallible import FallibleEngine
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer
from sumgolf_harness.engines.own import server
from sumgolf_harness.engines.own.profile import Profile
from sumgolf_harness.engines.prolog.server import EXIT_OUT_OF_MEMORY
from sumgolf_harness.processes.child import Child
from sumgolf_harness.processes.runs import complaint, exit_fault, shown, size_text

_LEAST_START_SECONDS = 10.0


class FunctionEngine(FallibleEngine):
    """`py` or `pl`, a file or module, and a name in it. It runs in a process that is kept."""

    def __init__(self, name: str, form: str, place: str, function: str, profile: Profile) -> None:
        self.name, self._profile = name, profile
        self._form, self._place, self._function = form, place, function
        self._child: Child | None = None
        self.peak_memory: int = 0

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        return self._profile.out_of_reach(puzzle, rules)

    def warm_up(self, limits: Limits) -> None:
        if self._child is None:
            self._start(limits)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()

    def _claims(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> Iterator[Answer]:
        for puzzle in puzzles:
            self.warm_up(limits)
            assert self._child is not None
            self._child.send(" ".join(map(str, (*puzzle.numbers, puzzle.target))))
            reply = self._receive(limits.seconds, limits)
            if self._child is None:
                yield self._failed(reply["error"])
            else:
                yield _claim(reply, puzzle, rules, self._profile)

    def _start(self, limits: Limits) -> None:
        """A solver that cannot be loaded is bad input."""
        solver = self._form, self._place, self._function
        path = json.dumps([os.path.abspath(folder) for folder in sys.path])  # noqa: PTH100
        command = [sys.executable, "-P", server.__file__, *solver, str(os.getpid())]
        self._child = Child([*command, str(limits.memory), path], self._profile.folder)
        if error := self._receive(max(limits.seconds, _LEAST_START_SECONDS), limits).get("error"):
            self.close()
            raise InputError(f"it cannot be loaded: it {shown(error)}", self._place)

    def _receive(self, seconds: float, limits: Limits) -> dict[str, Any]:
        """The next reply. If none comes, the process is ended, and an error says how."""
        child = self._child
        assert child is not None
        try:
            reply: dict[str, Any] = json.loads(child.receive(seconds))
        except TimeoutError:
            how = f"did not finish in {seconds:g} s"
        except EOFError:
            code, said = child.end(), complaint(child.errors)
            fault = exit_fault(code)
            how = (fault.reason if fault else "exited") + (f" ({said})" if said else "")
            if code == EXIT_OUT_OF_MEMORY:
                how = f"used more than {size_text(limits.memory)} of memory"
        except BaseException:  # after Ctrl-C, a late reply would answer the wrong puzzle
            self.close()
            raise
        else:
            self.peak_memory = max(self.peak_memory, reply["memory"])
            return reply
        self.close()
        return {"error": how}


class CallableEngine(FallibleEngine):
    """A function of this process. The time limit holds on the main thread, between bytecodes."""

    def __init__(self, function: server.Function) -> None:
        self.name = getattr(function, "__name__", repr(function))
        self._function = function

    def _claims(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> Iterator[Answer]:
        for puzzle in puzzles:
            try:
                with _alarm(limits.seconds):
                    reply = server.reply_of(self._function, list(puzzle.numbers), puzzle.target)
            except _Alarm:
                yield self._failed(f"did not finish in {limits.seconds:g} s")
            else:
                yield _claim(reply, puzzle, rules, Profile())


class _Alarm(BaseException):
    """No `except Exception` in the solver swallows it."""


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt the block after some time, unless another's timer is running, as pytest's may."""

    def ring(*_: object) -> None:
        raise _Alarm

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or any(signal.getitimer(signal.ITIMER_REAL)):
        yield
        return
    before = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, 10**6), 0.1)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _claim(reply: dict[str, Any], puzzle: Puzzle, rules: Rules, profile: Profile) -> Answer:
    if "error" in reply:
        return Answer("unknown", note=f"it {shown(reply['error'])}")
    answer = reply["answer"]
    if answer is None:
        return IMPOSSIBLE
    if isinstance(answer, bool):
        return Answer("possible" if answer else "impossible", str(answer))
    text = (profile.answer_in(answer) or answer).strip()
    if min(puzzle.numbers) < 0 and not verify(text, puzzle, rules):
        # Only the contest format insists on `(-3)`, and a function has no format.
        bracketed = re.sub(r"(?<![0-9)])-[0-9]+", r"(\g<0>)", text)
        text = bracketed if verify(bracketed, puzzle, rules) else text
    return profile.claim(text)
