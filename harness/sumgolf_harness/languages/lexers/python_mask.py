"""A stand-in for Python source, of the same length, that every version tokenizes alike.

Versions disagree on f-strings, on names beyond ASCII, and on a backslash within indentation.
The stand-in has none of these. F-strings are read by the rules of 3.12, where they nest freely.
"""

import re

from sumgolf.errors import InputError
from sumgolf.limits import MAX_DEPTH

_OPENING = r"""(?<!\w)(?P<prefix>\w*+)(?P<quote>'''|\"\"\"|'|")"""
_JOINT = r"(?P<joint>(?:^[ \t\f]*+)?(?:\\\n[ \t\f]*)+)"
_CODE = re.compile(rf"#.*|{_OPENING}|{_JOINT}", re.MULTILINE)
_FIELD = re.compile(rf"#.*|{_OPENING}|[][(){{}}:]")
_TEXT = re.compile(r"""\\N\{[\w -]*\}|\\[^{}]|['"{}\n]""")
_RAW_TEXT = re.compile(r"""\\[^{}]|['"{}\n]""")
_FSTRING_PREFIXES = {"f", "fr", "rf", "t", "tr", "rt"}


class _Unclosed(Exception):
    """A string runs past its line or the file, or nests beyond reason."""


def mask(source: str) -> str:
    """The stand-in for a source."""
    parts: list[str] = []
    done = 0
    while found := _CODE.search(source, done):
        try:
            end = _string_end(found, 0) if found["quote"] else found.end()
        except _Unclosed:
            line = source.count("\n", 0, found.start()) + 1
            raise InputError("a string is never closed", line=line) from None
        parts += source[done : found.start()], _masked(found, end)
        done = end
    return re.sub(r"[^\0-\x7f]", "_", "".join(parts) + source[done:])


def _is_fstring(opening: re.Match[str]) -> bool:
    return (opening["prefix"] or "").lower() in _FSTRING_PREFIXES


def _masked(found: re.Match[str], end: int) -> str:
    text = found.string[found.start() : end]
    if found["joint"]:  # the first indentation counts, and form feeds before it add none
        return next(filter(None, text.split("\\\n")), "").rjust(len(text), "\f")
    if _is_fstring(found):
        return f"u{found['quote']}".ljust(len(text) - len(found["quote"]), "_") + found["quote"]
    return text


def _string_end(opening: re.Match[str], depth: int) -> int:
    """The offset just past a string's closing quote."""
    source, quote, at = opening.string, opening["quote"], opening.end()
    while found := _next_mark(opening, at):
        at = found.end()
        if source.startswith(quote, found.start()):
            return found.start() + len(quote)
        if found[0] == "\n" and len(quote) == 1:
            break
        if found[0] == "{" and _is_fstring(opening):
            at = at + 1 if source.startswith("{", at) else _field_end(opening, at, depth + 1)
    raise _Unclosed


def _next_mark(opening: re.Match[str], at: int) -> re.Match[str] | None:
    """The next escape, quote, brace or newline in a string's own text."""
    return (_RAW_TEXT if "r" in opening["prefix"].lower() else _TEXT).search(opening.string, at)


def _field_end(opening: re.Match[str], at: int, depth: int) -> int:
    """The offset just past the brace that closes a replacement field."""
    brackets = 0
    while depth < MAX_DEPTH and (found := _FIELD.search(opening.string, at)):
        at = _string_end(found, depth) if found["quote"] else found.end()
        if brackets == 0 and found[0] in ("}", ":"):
            return at if found[0] == "}" else _format_end(opening, at, depth)
        brackets += (found[0] in ("(", "[", "{")) - (found[0] in (")", "]", "}"))
    raise _Unclosed


def _format_end(opening: re.Match[str], at: int, depth: int) -> int:
    """The offset just past the brace that closes a field's format, which may hold fields."""
    while found := _next_mark(opening, at):
        if found[0] == "}":
            return found.end()
        at = _field_end(opening, found.end(), depth + 1) if found[0] == "{" else found.end()
    raise _Unclosed
