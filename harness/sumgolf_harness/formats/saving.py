"""Writing files, such that a failure names the file and leaves no half of it."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from sumgolf.errors import InputError
from sumgolf_harness.formats.lines import library

Kind: TypeAlias = Literal["contest", "csv", "jsonl", "parquet"]

_KINDS: dict[str, Kind] = {
    **{".in": "contest", ".txt": "contest", "": "contest"},
    **{".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"},
}


@contextmanager
def saved(path: Path) -> Iterator[BinaryIO]:
    """A stream that replaces the file once all is written. A device or a pipe is written to."""
    real = Path(os.path.realpath(path))
    in_place = path.exists() and not path.is_file()
    draft = path if in_place else real.with_name(f".{real.name}.{os.getpid()}.new")
    try:
        with draft.open("wb") as stream:
            yield stream
        if not in_place:
            if real.exists():
                draft.chmod(real.stat().st_mode)
            draft.replace(real)
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        if not in_place:
            with suppress(OSError):
                draft.unlink()


def kind_of(path: Path) -> Kind:
    """The format that an extension asks for. Raises if the file could not be written in it."""
    kind = _KINDS.get(path.suffix.lower())
    if kind is None:
        raise InputError("the extension picks the format: .in, .csv, .jsonl or .parquet", str(path))
    if not path.parent.is_dir():
        raise InputError("there is no such folder", str(path.parent))
    if kind == "parquet":
        library("pyarrow.parquet", str(path))
    return kind


def write_parquet(
    stream: BinaryIO,
    columns: Mapping[str, str],
    rows: Iterable[Sequence[object]],
    group_rows: int = 10_000,
) -> None:
    """Rows whose columns have these Arrow types, by name; `[int64]` is a list."""
    arrow, parquet = library("pyarrow", "-"), library("pyarrow.parquet", "-")

    def type_of(name: str) -> object:
        return arrow.list_(type_of(name[1:-1])) if name[0] == "[" else arrow.type_for_alias(name)

    def typed(value: object, name: str) -> object:
        if isinstance(value, tuple):
            return [typed(each, name[1:-1]) for each in value]
        return str(value) if name == "string" and value is not None else value

    schema = arrow.schema({key: type_of(name) for key, name in columns.items()})
    rest = iter(rows)
    with parquet.ParquetWriter(stream, schema) as writer:
        while group := list(islice(rest, group_rows)):
            cells = zip(columns.values(), zip(*group, strict=True), strict=True)
            data = [[typed(value, name) for value in column] for name, column in cells]
            writer.write_table(arrow.table(data, schema=schema))


def arrow_type(values: Iterable[int | Fraction]) -> str:
    """`int64` if that holds every one of some numbers, and else `string`."""
    fits = all(isinstance(value, int) and abs(value) < 1 << 63 for value in values)
    return "int64" if fits else "string"
