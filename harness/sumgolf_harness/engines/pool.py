"""Worker processes that give their results back in order, and never outlive their parent.

Each has a pipe of its own. ProcessPoolExecutor shares one, and waits forever on the half of a
result that a worker leaves there when it is stopped.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar, cast

from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.programs import CannotRun

T = TypeVar("T")

_AHEAD = 4  # results that may wait, for each job, behind one that is slow

_engine: Engine | None = None  # a worker's own; the parent never sets it


class WorkerPool(Generic[T]):
    """Runs a task at a time in each of up to `jobs` workers, which start as they are needed."""

    def __init__(self, jobs: int, deliver: Callable[[T], None]) -> None:
        self._jobs = jobs
        self._deliver = deliver
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, int] = {}
        self._results: dict[int, T | Exception] = {}
        self._submitted = self._delivered = 0

    def submit(self, task: Callable[[], T]) -> None:
        """Start a task once a worker is free, and deliver the results that are due."""
        self._collect(timeout=0)
        while len(self._busy) == self._jobs or len(self._results) > _AHEAD * self._jobs:
            self._collect()
        pipe = (
            next((pipe for pipe in self._workers if pipe not in self._busy), None) or self._hire()
        )
        with _death_as_error():
            pipe.send(task)
        self._busy[pipe] = self._submitted
        self._submitted += 1

    def drain(self) -> None:
        """Wait for every task, and deliver its result."""
        while self._busy:
            self._collect()

    def close(self) -> None:
        """Stop the workers, whatever they are doing."""
        for pipe, worker in self._workers.items():
            worker.terminate()
            pipe.close()
        for worker in self._workers.values():
            worker.join()

    def _collect(self, timeout: float | None = None) -> None:
        for pipe in cast(list[Connection], wait(list(self._busy), timeout)):
            with _death_as_error():
                self._results[self._busy.pop(pipe)] = pipe.recv()
        while self._delivered in self._results:
            result = self._results.pop(self._delivered)
            self._delivered += 1
            if isinstance(result, Exception):
                self._busy.clear()  # nothing after an error is delivered
                raise result
            self._deliver(result)

    def _hire(self) -> Connection:
        """A worker inherits Ctrl-C blocked, so that reaches only the parent, which stops it."""
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        worker = context.Process(target=_serve, args=[theirs])
        resource_tracker.ensure_running()  # started later, it would unblock Ctrl-C
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            worker.start()
            self._workers[ours] = worker
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return ours


def with_engine(opener: Callable[[], Engine], task: Callable[[Engine], T]) -> T:
    """Run a task on the worker's own engine, which stays open until the worker stops."""
    global _engine
    _engine = _engine or opener()
    return task(_engine)


@contextmanager
def _death_as_error() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise CannotRun("a worker was killed, perhaps for memory: try fewer --jobs") from None


def _serve(pipe: Connection) -> None:
    """Answer tasks until told to stop, or until the parent is gone."""
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                result = task()
            except Exception as error:
                result = error
            pipe.send(result)
    _stop()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _stop(*_signal: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second call would cut the tidying short
    try:
        if _engine is not None:
            _engine.close()
    finally:
        os._exit(0)
