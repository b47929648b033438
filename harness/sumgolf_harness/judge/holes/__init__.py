"""The holes, and which entries are judged on which."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random

from sumgolf.errors import InputError
from sumgolf_harness.judge.cases import Case, Hole
from sumgolf_harness.judge.entries import entries_in, locate
from sumgolf_harness.judge.holes import clock, contest, triangle

DEFAULT_HOLE = "contest"
HOLES: dict[str, Hole] = {"contest": contest.HOLE, "clock": clock.HOLE, "triangle": triangle.HOLE}
"""Each hole by its name. Add to it freely."""


def hole_cases(hole: str, seed: int) -> list[Case]:
    """A hole's cases for a seed, in an order that no entry can count on."""
    random = Random(seed)
    cases = HOLES[hole].cases(random)
    random.shuffle(cases)
    return cases


def filed_under(entry: Path) -> str | None:
    """The hole that an entry's folder is named after, if any."""
    folder = entry.absolute().parent.name
    return folder if folder in HOLES else None


def entries_with_holes(given: Path, hole: str | None) -> Iterator[tuple[str, Path]]:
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
