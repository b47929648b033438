"""Worker processes that give their results back in order, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Generic, TypeVar

from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.programs import CannotRun

T = TypeVar("T")

_engine: Engine | None = None  # a worker's own; the parent never sets it


class WorkerPool(Generic[T]):
    """Runs tasks, with only a few ahead of the one that is awaited."""

    def __init__(self, jobs: int, deliver: Callable[[T], None]) -> None:
        self._deliver = deliver
        self._window = 2 * jobs
        self._running: deque[Future[T]] = deque()
        self._others = set(multiprocessing.active_children())
        resource_tracker.ensure_running()  # started later, it would unblock Ctrl-C
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(jobs, context, initializer=_start_worker)

    def submit(self, task: Callable[[], T]) -> None:
        """Start a task, and deliver the results that are due."""
        with _broken_as_error(), _ctrl_c_held():
            self._running.append(self._executor.submit(task))
        while self._running and (len(self._running) > self._window or self._running[0].done()):
            self._deliver_first()

    def drain(self) -> None:
        """Wait for every task, and deliver its result."""
        while self._running:
            self._deliver_first()

    def close(self) -> None:
        """Stop the workers, whatever they are doing."""
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.terminate()
        self._executor.shutdown(cancel_futures=True)

    def _deliver_first(self) -> None:
        with _broken_as_error():
            result = self._running[0].result()
        self._running.popleft()
        self._deliver(result)


def with_engine(opener: Callable[[], Engine], task: Callable[[Engine], T]) -> T:
    """Run a task on the worker's own engine, which stays open until the worker stops."""
    global _engine
    _engine = _engine or opener()
    return task(_engine)


@contextmanager
def _broken_as_error() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise CannotRun("a worker was killed, perhaps for memory: try fewer --jobs") from None


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker inherits the blocked signal, so Ctrl-C reaches only the parent, which stops it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGTERM, _stop_worker)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """Stop this worker if its parent dies without doing so."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _stop_worker(*_signal: object) -> None:
    try:
        if _engine is not None:
            _engine.close()
    finally:
        os._exit(0)
