"""What a reader is told, and what it gives back."""

from typing import Literal, NamedTuple, TypeAlias

from sumgolf.errors import InputError
from sumgolf.target.puzzle import Puzzle, Value

Format: TypeAlias = Literal["contest", "csv", "tsv", "jsonl", "text"]


class Reading(NamedTuple):
    """How to read a file. Whatever is None is found from the file itself."""

    format: Format | None = None
    target: Value | Literal["last"] | None = None
    numbers_field: str | None = None
    target_field: str | None = None
    answer_field: str | None = None
    with_answers: bool = False
    default_target: Value = 24


class Row(NamedTuple):
    """A puzzle and where it stands, with its answer if answers were asked for."""

    puzzle: Puzzle
    file: str | None = None
    line: int | None = None
    answer: str | None = None

    def about(self, remark: str) -> str:
        """A remark that starts with the row's place."""
        return f"{self.file}:{self.line}: {remark}" if self.file else f"sumgolf: {remark}"


RowOrError: TypeAlias = Row | InputError
"""A bad row of a table keeps its place, as an error; an error that ends a file is raised."""
