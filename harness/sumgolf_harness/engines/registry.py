"""The list of engines. Each is imported only when it is opened."""

import os
from collections.abc import Callable

from sumgolf.errors import InputError
from sumgolf_harness.engines.interface import Engine
from sumgolf_harness.engines.library import LIBRARY_ENGINES, LibraryEngine


def _prolog(name: str) -> Engine:
    from sumgolf_harness.engines.prolog import PrologEngine

    return PrologEngine(name)


ENGINES: dict[str, Callable[[str], Engine]] = {
    **dict.fromkeys(LIBRARY_ENGINES, LibraryEngine),
    "prolog-naive": _prolog,
    "prolog": _prolog,
}
"""Each name, and the function that makes the engine from it."""


def open_engine(name: str, *, sandbox: bool = True, hole: str = "contest") -> Engine:
    """The engine with this name, or the golf entry at this path.

    An entry is for `hole` unless its folder is named after another.
    """
    if name in ENGINES:
        return ENGINES[name](name)
    if "." not in name and os.sep not in name:
        choices = ", ".join(ENGINES)
        raise InputError(f"no engine is named {name!r}: choose {choices}, or a golf entry's path")
    from pathlib import Path

    from sumgolf_harness.engines.entry import EntryEngine

    return EntryEngine(Path(name), sandbox=sandbox, hole=hole)
