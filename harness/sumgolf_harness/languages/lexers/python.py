"""Python's tokens, through tokenize-rt, made the same on every version of Python.

tokenize-rt sees a mask of the source, and each token's text is then cut from the original.
"""

import io
import tokenize
import warnings
from collections.abc import Callable, Iterator

import tokenize_rt

from sumgolf.errors import InputError
from sumgolf_harness.languages.lexers.python_mask import mask
from sumgolf_harness.languages.lexers.text import line_finder, plain_newlines
from sumgolf_harness.languages.token import Kind, Token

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
    for name, text, line in _pieces(source + "\n\n"):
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
    line_at = line_finder(source.rstrip())
    start = 0
    for piece in _tokenize(mask(source), line_at):
        text = source[start : start + len(piece.src)]
        blank = piece.name == "ERRORTOKEN" and piece.src.isspace()
        if piece.name not in _UNCOUNTED and not blank:
            yield piece.name, text, line_at(start)
        start += len(text)


def _tokenize(masked: str, line_at: Callable[[int], int]) -> list[tokenize_rt.Token]:
    try:
        with warnings.catch_warnings(action="ignore"):  # `1if x` is frowned upon, but valid
            return list(tokenize_rt.src_to_tokens(masked))
    except tokenize.TokenError as error:
        cause, (line, _) = error.args
    except SyntaxError as error:
        cause, line = error.msg, error.lineno or 1
    offset = sum(len(before) + 1 for before in masked.split("\n")[: line - 1])
    raise InputError(cause, line=line_at(offset))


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
