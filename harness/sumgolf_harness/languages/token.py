"""A token, and the source that a list of them stands for."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["name", "number", "string", "symbol", "newline", "indent", "dedent"]


class Token(NamedTuple):
    """A counted piece of source.

    `gap` is the spacing that goes before it when the source is rebuilt. A lexer copies it from the
    original only where the language gives it a meaning. `quotes` is how many characters of a
    string are its quotes.
    """

    kind: Kind
    text: str
    line: int
    gap: str
    quotes: int = 0


def rebuild(tokens: Iterable[Token]) -> str:
    """The same program, holding nothing that was not counted."""
    return "".join(token.gap + token.text for token in tokens).strip("\n") + "\n"


def original_line(tokens: Sequence[Token], line: int, column: int) -> int:
    """The line on which the author wrote what stands at a place in the rebuilt source."""
    above = rebuild(tokens).split("\n")[: line - 1]
    offset = sum(len(text) + 1 for text in above) + column
    text = "".join(token.gap + token.text for token in tokens)
    offset += len(text) - len(text.lstrip("\n"))
    ends = list(accumulate(len(token.gap + token.text) for token in tokens))
    return tokens[min(bisect_right(ends, offset), len(tokens) - 1)].line
