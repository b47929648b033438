"""A token, and the source that a list of them stands for."""

from collections.abc import Iterable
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
