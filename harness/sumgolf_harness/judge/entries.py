"""Where entries are: the bundled ones, and those in a folder."""

import os
from importlib import import_module
from pathlib import Path

from sumgolf_harness.languages.registry import LANGUAGES

BUNDLE = Path(import_module("sumgolf_golf").__path__[0]).resolve()

_BUNDLE_NAME = "golf"


def entries_in(folder: Path) -> list[Path]:
    """The entries in a folder and below it, leaving out names that start with `.` or `_`."""
    suffixes = {language.suffixes[0] for language in LANGUAGES.values()}
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix in suffixes
        and not any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def bundled_entries(hole: str | None = None) -> list[Path]:
    """The entries that come with sumgolf, for one hole or for all."""
    return entries_in(BUNDLE / hole if hole else BUNDLE)


def is_bundled(path: Path) -> bool:
    """Whether an entry comes with sumgolf."""
    return Path(os.path.realpath(path)).is_relative_to(BUNDLE)


def entry_name(path: Path) -> str:
    """What to call an entry: a bundled one is `golf/contest/short.py` wherever it is installed."""
    if is_bundled(path):
        return (_BUNDLE_NAME / path.resolve().relative_to(BUNDLE)).as_posix()
    return str(path)


def locate(path: Path) -> Path:
    """The path itself; or, where nothing is there, what it names among the bundled entries."""
    if path.parts[:1] == (_BUNDLE_NAME,) and not os.path.lexists(path):
        bundled = BUNDLE.joinpath(*path.parts[1:])
        if os.path.lexists(bundled):
            return bundled
    return path
