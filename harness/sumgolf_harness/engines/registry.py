"""The list of engines. Each is imported only when it is opened."""

import os
from collections.abc import Callable

from sumgolf.errors import InputError
from sumgolf_harness.engines import library
from sumgolf_harness.engines.interface import Engine


def _prolog(name: str) -> Engine:
    from sumgolf_harness.engines.prolog import PrologEngine

    return PrologEngine(name)


LIBRARY_ENGINES: dict[str, Callable[[], Engine]] = {
    "auto": library.AutoEngine,
    "reference": library.ReferenceEngine,
    "python": library.PythonEngine,
    "native": library.NativeEngine,
}
ENGINES = LIBRARY_ENGINES | {
    "prolog-naive": lambda: _prolog("prolog-naive"),
    "prolog": lambda: _prolog("prolog"),
}


def open_engine(name: str, *, sandbox: bool = True, hole: str = "contest") -> Engine:
    """The engine with this name, or the golf entry at this path.

    An entry is for `hole` unless its folder is named after another.
    """
    if name in ENGINES:
        return ENGINES[name]()
    if "." not in name and os.sep not in name:
        choices = ", ".join(ENGINES)
        raise InputError(f"no engine is named {name!r}: choose {choices}, or a golf entry's path")
    from pathlib import Path

    from sumgolf_harness.engines.entry import EntryEngine

    return EntryEngine(Path(name), sandbox=sandbox, hole=hole)
