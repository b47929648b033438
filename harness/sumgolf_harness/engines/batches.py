"""Gather a stream of rows into batches that each take an engine a moment."""

from collections.abc import Callable, Iterable

from sumgolf.errors import InputError
from sumgolf_harness.formats.rows import Row, RowOrError

_GROWTH = 16  # about how much longer each further number makes a search


class Batcher:
    """Hands on full batches, and on `flush` whatever it holds. A hard puzzle goes alone."""

    def __init__(self, size: int, deliver: Callable[[list[RowOrError]], None]) -> None:
        self._size = size
        self._deliver = deliver
        self._rows: list[RowOrError] = []
        self._weight = 0

    def feed(self, rows: Iterable[RowOrError]) -> None:
        """Deliver all the rows, also those that came before an error that ends the input."""
        try:
            for row in rows:
                count = len(row.puzzle.numbers) if isinstance(row, Row) else 0
                weight = 1 if count <= 4 else _GROWTH ** (count - 4)
                if self._weight + weight > self._size:
                    self.flush()
                self._rows.append(row)
                self._weight += weight
        except InputError:
            self.flush()
            raise
        self.flush()

    def flush(self) -> None:
        """Deliver the rows held now."""
        rows, self._rows, self._weight = self._rows, [], 0
        if rows:
            self._deliver(rows)
