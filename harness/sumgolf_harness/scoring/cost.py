"""The cost rule, which is the same for every language."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from sumgolf_harness.scoring.languages import Language
from sumgolf_harness.scoring.token import Token

WORD_LISTS = Path(__file__).parent / "words"


@cache
def known_words(language: Language) -> frozenset[str]:
    """The frozen list of words that a language or its standard library defines."""
    return frozenset((WORD_LISTS / f"{language.name}.txt").read_text("ascii").split())


def costs(tokens: Iterable[Token], language: Language) -> Iterator[int]:
    """What each token adds to the score: text of the author's choosing is paid by the character."""
    words, seen = known_words(language), set()
    for token in tokens:
        if token.text in words or token.text in seen:
            yield 1
        elif token.kind in ("string", "number"):
            yield max(1, len(token.text) - token.quotes)
        elif token.kind == "name":
            seen.add(token.text)
            yield len(token.text)
        else:
            yield 1
