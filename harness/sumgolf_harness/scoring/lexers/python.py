"""Python's tokens, through tokenize-rt, made the same on every version of Python.

Versions disagree on f-strings and on names beyond ASCII. So tokenize-rt sees a mask of the source,
of the same length, with neither; each token's text is then cut from the original.
"""

import io
import re
import tokenize
import warnings
from collections.abc import Iterator

import tokenize_rt

from sumgolf.errors import InputError
from sumgolf_harness.scoring.lexers.python_strings import mask_fstrings
from sumgolf_harness.scoring.lexers.text import line_finder, plain_newlines
from sumgolf_harness.scoring.token import Kind, Token

_OPERATORS = tokenize.EXACT_TOKEN_TYPES.keys() - {"!"}
_UNCOUNTED = {*tokenize_rt.NON_CODING_TOKENS, "ENDMARKER"}
_INDENTS: dict[str, tuple[Kind, int]] = {"INDENT": ("indent", 1), "DEDENT": ("dedent", -1)}


def decode(data: bytes) -> str:
    """The text as Python reads it, by its BOM or coding line."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return plain_newlines(data.decode(encoding))
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise InputError(f"cannot be decoded: {error}") from None


def lex(source: str) -> Iterator[Token]:
    """The tokens, one space apart, with one space for each level of indentation."""
    depth, gap = 0, None
    for name, text, line in _pieces(source + "\n"):
        if name in _INDENTS:
            kind, step = _INDENTS[name]
            depth += step
            yield Token(kind, "", line, "")
        elif name == "NEWLINE":
            if gap:
                yield Token("newline", "\n", line, "")
            gap = None
        else:
            yield _token(name, text, line, gap or " " * depth)
            gap = " "


def _pieces(source: str) -> Iterator[tuple[str, str, int]]:
    """The type, text and line of each token that counts."""
    line_at = line_finder(source[:-2])
    start = 0
    for piece in _tokenize(re.sub(r"[^\0-\x7f]", "_", mask_fstrings(source)), source):
        text = source[start : start + len(piece.src)]
        if piece.name not in _UNCOUNTED and not (piece.name == "ERRORTOKEN" and text == " "):
            yield piece.name, text, line_at(start)
        start += len(text)


def _tokenize(mask: str, source: str) -> list[tokenize_rt.Token]:
    try:
        with warnings.catch_warnings(action="ignore"):  # `1if x` is frowned upon, but valid
            pieces: list[tokenize_rt.Token] = tokenize_rt.src_to_tokens(mask)
    except tokenize.TokenError as error:
        cause, (line, _) = error.args
        raise InputError(cause, line=max(1, min(line, source.rstrip().count("\n") + 1))) from None
    except SyntaxError as error:
        raise InputError(error.msg, line=error.lineno) from None
    return pieces


def _token(name: str, text: str, line: int, gap: str) -> Token:
    if name == "STRING":
        return Token("string", text, line, gap, quotes=6 if _is_triple_quoted(text) else 2)
    if name == "NUMBER" and text.isascii():
        return Token("number", text, line, gap)
    if name == "NAME" and text.isidentifier():
        return Token("name", text, line, gap)
    if text in _OPERATORS:
        return Token("symbol", text, line, gap)
    raise InputError(f"{text[:20]!r} is not a token of Python", line=line)


def _is_triple_quoted(string: str) -> bool:
    return string.startswith(string[-1] * 3, string.index(string[-1]))
