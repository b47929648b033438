"""Bytes to numbered lines, in whatever encoding and line ending a file was saved."""

import codecs
import io
import re
import select
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from itertools import chain
from types import ModuleType
from typing import BinaryIO, TypeAlias, cast

from sumgolf.errors import InputError
from sumgolf.limits import MAX_LINE_BYTES, MB

Line: TypeAlias = tuple[int, str]
"""A line's number, from 1, and its text without the line ending."""

OVERLONG = "\0"
"""Stands for the text of a line past the size limit. No real line holds a NUL."""

OVERLONG_CAUSE = f"the line is too long; the limit is {MAX_LINE_BYTES // MB} MB in a line"

_LONGEST_DOCUMENT = 256 * MB
_CHUNK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or zip file: give its name, or --format xlsx",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook: save it as CSV or .xlsx",
    b"\x1f\x8b": "compressed with gzip: pipe it through zcat",
    b"PAR1": "a Parquet file: give its name, or --format parquet",
}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are most often Windows-1252, which has × and ÷."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("sumgolf-cp1252", _as_windows_text)


def display_name(path: str) -> str:
    """What errors call a file."""
    return "<stdin>" if path == "-" else path


def read_blocks(path: str, on_wait: Callable[[], None] = lambda: None) -> Iterator[list[Line]]:
    """The lines, as many at a time as have arrived. `on_wait` runs before waiting for more."""
    name = display_name(path)
    number, partial, skipping = 1, "", False
    decoded = _decode(_chunks(path, on_wait), name)
    start = next(decoded, "")
    if re.match(r'\s*+[\[{]\s*+[\[{"]', start) and "\n" not in start and "\0" not in start:
        document, start = _first_line(start, decoded, name)
        yield [(1, document)]
        number = 2
    for text in chain([start], decoded):
        text, nul, _ = text.partition("\0")
        *texts, partial = (partial + text).split("\n")
        if skipping and texts:
            texts, skipping = texts[1:], False
        elif skipping:
            partial = ""
        elif texts and _is_overlong(texts[0]):
            texts[0] = OVERLONG
        if _is_overlong(partial):
            texts, partial, skipping = [*texts, OVERLONG], "", True
        yield list(enumerate(texts, number))
        number += len(texts)
        if nul:
            raise InputError("this is not a text file: it holds a NUL byte", name, number)
    if partial := partial.removesuffix("\x1a"):  # the end-of-file mark of DOS
        yield [(number, partial)]


def _first_line(start: str, texts: Iterator[str], name: str) -> tuple[str, str]:
    """A first line that may be a whole JSON document, and so is let grow; and what follows it."""
    parts, size, rest = [start], len(start), ""
    for text in texts:
        part, ended, rest = text.partition("\n")
        parts.append(part)
        size += len(part)
        if size > _LONGEST_DOCUMENT:
            cause = f"the limit is {_LONGEST_DOCUMENT // MB} MB in JSON on one line: use JSON Lines"
            raise InputError(cause, name, 1)
        if ended:
            break
    return "".join(parts), rest


def _is_overlong(text: str) -> bool:
    return len(text) > MAX_LINE_BYTES // 4 and len(text.encode()) > MAX_LINE_BYTES


def _decode(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    """Text with `\\n` for every line ending, and without byte order marks."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 4:
            break
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic):
            raise InputError(f"this is {kind}", name)
    encoding = _encoding(head)
    errors = "sumgolf-cp1252" if encoding == "utf-8" else "replace"
    after_cr = False  # a CR ends its line at once, so an LF that arrives later ends none
    for text in codecs.iterdecode(chain([head], chunks), encoding, errors):
        fresh = text.removeprefix("\n") if after_cr else text
        after_cr = text.endswith("\r")
        yield fresh.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def _encoding(head: bytes) -> str:
    """By the byte order mark, or by where an ASCII first character leaves its zero byte."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if head[:2].count(0) == 1 and len(head) > 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8"


def _chunks(path: str, on_wait: Callable[[], None]) -> Iterator[bytes]:
    with open_input(path) as stream:
        while True:
            if not stream.seekable() and not select.select([stream], [], [], 0)[0]:
                on_wait()
            chunk = cast(io.BufferedIOBase, stream).read1(_CHUNK)
            if not chunk:
                return
            yield chunk


def library(name: str, path: str) -> ModuleType:
    """The module that a binary format needs, or an error that says how to install it."""
    try:
        return import_module(name)
    except ImportError:
        cause = f"this format needs {name.partition('.')[0]}: pip install 'sumgolf[tables]'"
        raise InputError(cause, display_name(path)) from None


def open_input(path: str) -> AbstractContextManager[BinaryIO]:
    """The bytes of a file, or of stdin for `-`; else an InputError that says why not."""
    if path == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return nullcontext(sys.stdin.buffer)
    try:
        return open(path, "rb")  # noqa: PTH123 - pathlib is slow to import
    except IsADirectoryError:
        raise InputError("this is a folder, not a file", path) from None
    except OSError as error:
        raise InputError(str(error.strerror).lower(), path) from None
