"""Run batches in this process, and on all cores once the input proves to be long."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar

from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle
from sumgolf.limits import Limits
from sumgolf.solvers.merging import FEW
from sumgolf_harness.engines.batches import Batcher
from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.formats.rows import Row, RowOrError

if TYPE_CHECKING:
    from sumgolf_harness.engines.pool import WorkerPool

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
_Packed: TypeAlias = tuple[tuple[Any, ...], tuple[Any, ...]] | InputError

POOL_AFTER_SECONDS = 0.25
"""About what starting a pool costs. Work that is done sooner starts none."""


class Work(Protocol[T_co]):
    """What to do with a batch. It must pickle."""

    def __call__(self, engine: Engine, /, rows: list[RowOrError], limits: Limits) -> T_co: ...


class Dispatcher(Generic[T]):
    """Delivers the result of each batch in input order. `limits.threads` is the number of jobs."""

    def __init__(
        self,
        opener: Callable[[], Engine],
        work: Work[T],
        limits: Limits,
        deliver: Callable[[T], None],
    ) -> None:
        self._opener = opener
        self._engine = opener()
        self._work = work
        self._limits = limits
        self._deliver = deliver
        self._batcher = Batcher(self._engine.batch_size, self._dispatch)
        self._pool: WorkerPool[T] | None = None
        self._seconds = 0.0

    def run(self, rows: Iterable[RowOrError]) -> None:
        """Work through the rows. An error in the input is raised after the results before it."""
        with self._engine, closing(self):
            try:
                self._batcher.feed(rows)
            except InputError:
                self.catch_up()
                raise
            self.catch_up()

    def catch_up(self) -> None:
        """Deliver the results of all rows read so far."""
        self._batcher.flush()
        if self._pool:
            self._pool.drain()

    def close(self) -> None:
        """Stop the pool, if there is one."""
        if self._pool:
            self._pool.close()

    def _dispatch(self, rows: list[RowOrError]) -> None:
        jobs = self._limits.threads
        if jobs > 1 and self._seconds >= POOL_AFTER_SECONDS and not _is_large(rows[0]):
            from sumgolf_harness.engines.pool import WorkerPool, with_engine

            self._pool = self._pool or WorkerPool(jobs, self._deliver)
            task = partial(
                _unpacked, self._work, list(map(_packed, rows)), self._limits.share(jobs)
            )
            self._pool.submit(partial(with_engine, self._opener, task))
            return
        if self._pool:
            self._pool.drain()
        start = perf_counter()
        result = self._work(self._engine, rows, self._limits)
        self._seconds += perf_counter() - start
        self._deliver(result)


def _packed(row: RowOrError) -> _Packed:
    """A row as plain tuples, which pickle several times faster than named ones."""
    return (tuple(row.puzzle), row[1:]) if isinstance(row, Row) else row


def _unpacked(work: Work[T], packed: list[_Packed], limits: Limits, engine: Engine) -> T:
    rows = [Row(Puzzle(*row[0]), *row[1]) if isinstance(row, tuple) else row for row in packed]
    return work(engine, rows, limits)


def _is_large(row: RowOrError) -> bool:
    """Whether a puzzle should have all the threads and all the memory to itself."""
    return isinstance(row, Row) and len(row.puzzle.numbers) > FEW
