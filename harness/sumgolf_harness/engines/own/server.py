"""The process in which a user's function or predicate runs. It is started as a script.

It reads a puzzle a line, and replies to each with a line of JSON: `{"answer": ...}` or
`{"error": ...}`. The solver's own stdin is empty, and what it prints goes to stderr.
"""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from importlib.resources import files
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, TypeAlias

from sumgolf.game.puzzle import Value, simplest
from sumgolf_harness.engines.prolog.server import EXIT_OUT_OF_MEMORY, peak_memory

Function: TypeAlias = Callable[[list[Any], Any], object]

_WATCH_SECONDS = 0.05


class Refused(Exception):
    """What went wrong, in words that need no traceback."""


def reply_of(function: Function, numbers: list[Value], target: Value) -> dict[str, Any]:
    """What a call comes to. NumPy's and SymPy's truth values count as bools."""
    try:
        result = function(numbers, target)
        if "bool" in type(result).__name__.lower():
            return {"answer": bool(result)}
        return {"answer": None if result is None else str(result)[: 1 << 20]}
    except (Exception, SystemExit) as error:
        return {"error": _described(error)}


def _described(error: BaseException) -> str:
    if isinstance(error, Refused):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if each.filename != __file__ and "<" not in each.filename]
    library = Path(os.__file__).parent
    theirs = [each for each in theirs if library not in Path(each.filename).parents[:2]]
    place = f" at {Path(theirs[-1].filename).name}:{theirs[-1].lineno}" if theirs else ""
    return f"raised {type(error).__name__}{place}" + (f": {error}" if str(error) else "")


def python_function(place: str, name: str) -> Function:
    """A function in a file or a module. Either may import its neighbours, as a script may."""
    if Path(place).is_file():
        file = Path(place).absolute()
        sys.path.insert(0, str(file.parent))
        module = ModuleType(file.stem)
        module.__file__ = str(file)
        sys.modules.setdefault(file.stem, module)
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    else:
        sys.path.insert(0, str(Path.cwd()))
        module = import_module(place)
    try:
        function: Function = attrgetter(name)(module)
    except AttributeError:
        raise Refused(f"has no function named {name!r}") from None
    return function


def prolog_function(place: str, name: str) -> Function:
    """A predicate of three arguments. Only ASCII text crosses pyswip, in either direction."""
    from pyswip import Prolog

    def atom(text: object) -> str:
        return "'" + "".join(f"\\x{ord(letter):x}\\" for letter in str(text)) + "'"

    def ask(goal: str) -> str | None:
        (row,) = Prolog.query(f"predicate:{goal}", maxresult=1)
        if row["Outcome"] == "error":
            raise Refused(row["Text"])
        return str(row["Text"]) if row["Outcome"] == "true" else None

    def function(numbers: list[Value], target: Value) -> str | None:
        terms = f"[{','.join(map(str, numbers))}], {target}".replace("/", "r")
        return ask(f"predicate_answer({module}:{atom(name)}, {terms}, Outcome, Text)")

    list(Prolog.query(f"use_module({atom(files('sumgolf_prolog') / 'predicate.pl')})"))
    module = atom(ask(f"load_predicate({atom(place)}, {atom(name)}, Outcome, Text)"))
    return function


def _watch(parent: int, most_memory: int) -> NoReturn:
    """End the process and its children, even in a call, if it is orphaned or grows too large."""
    while os.getppid() == parent:
        if peak_memory() > most_memory:
            os._exit(EXIT_OUT_OF_MEMORY)
        time.sleep(_WATCH_SECONDS)
    _end()


def _end() -> NoReturn:
    os.killpg(0, signal.SIGKILL)  # it leads its own group
    os._exit(0)


def serve(form: str, place: str, name: str, parent: str, memory: str, path: str) -> NoReturn:
    """Load the solver, and then answer puzzles until the input ends."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.argv[:], sys.path[:] = [place], json.loads(path)
    threading.Thread(target=_watch, args=(int(parent), int(memory)), daemon=True).start()

    def reply(message: dict[str, Any]) -> None:
        replies.write(json.dumps({**message, "memory": peak_memory()}) + "\n")

    try:
        function = (python_function if form == "py" else prolog_function)(place, name)
    except (Exception, SystemExit) as error:
        reply({"error": _described(error)})
        _end()
    reply({})
    for line in requests:
        *numbers, target = (simplest(Fraction(word)) for word in line.split())
        reply(reply_of(function, numbers, target))
    _end()


if __name__ == "__main__":
    serve(*sys.argv[1:])
