"""Which entries are judged on which hole."""

import os
from collections.abc import Iterator
from pathlib import Path

from sumgolf.errors import InputError
from sumgolf_harness.judge.entries import entries_in, locate
from sumgolf_harness.judge.holes import DEFAULT_HOLE, filed_under


def lineup(given: Path, hole: str | None) -> Iterator[tuple[str, Path]]:
    """Each entry that a path names, with its hole: the one asked for, or its folder's, or contest.

    Within a folder, asking for a hole leaves out the entries that are filed under another.
    """
    path = locate(given)
    if str(given) == "-":
        raise InputError("an entry must be a file, since its extension names its language")
    if not os.path.lexists(path):
        raise InputError("no such file or directory", str(given))
    if not path.is_dir():
        yield hole or filed_under(path) or DEFAULT_HOLE, path
        return
    found = [(filed_under(entry) or hole or DEFAULT_HOLE, entry) for entry in entries_in(path)]
    wanted = [(name, entry) for name, entry in found if hole in (None, name)]
    if not wanted:
        which = f" for the {hole} hole" if hole else ""
        raise InputError(f"the folder holds no entries{which}", str(given))
    yield from wanted
