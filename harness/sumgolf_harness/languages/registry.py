"""The languages: how each is read, built and run. Nothing else lists them."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sumgolf.errors import InputError
from sumgolf_harness.languages.lexers import c, prolog, python, text
from sumgolf_harness.languages.token import Token


@dataclass(frozen=True, slots=True)
class Language:
    """A language. Its commands run in a folder that holds only `entry` with the first suffix.

    `home` matches its folders in a `lib` folder; entries in other languages cannot see them.
    `nothing` is a program that does nothing: if it fails, the installation is at fault.
    `bad_syntax` and `no_memory` are patterns for what a running entry then leaves on stderr.
    `words` cost 1 each, besides those of the bundled list that has the language's name.
    """

    name: str
    suffixes: tuple[str, ...]
    lex: Callable[[str], Iterator[Token]]
    home: tuple[str, ...]
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    decode: Callable[[bytes], str] = text.decode
    nothing: str = ""
    bad_syntax: str | None = None
    no_memory: str | None = None
    words: frozenset[str] = frozenset()


_PYTHON = (getattr(sys, "_base_executable", sys.executable), "-I", "-S")
_COMPILED = "compile(open('entry.py').read(), 'entry.py', 'exec')"
_SWIPL = ("swipl", "-q", "-f", "none", "--no-packs", "--on-error=status", "--stack-limit=2g")

PYTHON = Language(
    "python",
    (".py", ".pyi"),
    python.lex,
    decode=python.decode,
    home=("python*",),
    build=(*_PYTHON, "-Wignore", "-c", _COMPILED),
    # -S leaves out `exit` and `quit`, which are part of the language as people know it.
    run=(*_PYTHON, "-c", f"__import__('site').setquit(); exec({_COMPILED})"),
    no_memory=r"^MemoryError\b",
)
PROLOG = Language(
    "prolog",
    (".pl", ".plt"),
    prolog.lex,
    home=("swi-prolog*", "swipl*"),
    # `-g halt` would come before the goal of `:- initialization(main, main).`
    run=(*_SWIPL, "-t", "halt", "entry.pl"),
    bad_syntax=r"^ERROR: .*/entry\.pl:\d+:\d+: Syntax error.*",
    no_memory=r"Stack limit \(.*\) exceeded|[Nn]ot enough resources|Could not allocate memory",
)
C = Language(
    "c",
    (".c", ".h"),
    c.lex,
    home=("gcc",),
    build=("gcc", "-ansi", "-O2", "-w", "entry.c", "-lm"),
    run=("./a.out",),
    nothing="int main(void) { return 0; }",
)

LANGUAGES = {language.name: language for language in (PYTHON, PROLOG, C)}
"""Each language by its name. Add to it freely."""


def language_of(path: Path) -> Language:
    """The language that a file's extension names."""
    for language in LANGUAGES.values():
        if path.suffix.lower() in language.suffixes:
            return language
    known = ", ".join(language.suffixes[0] for language in LANGUAGES.values())
    raise InputError(f"the extension names no language; use one of {known}", str(path))
