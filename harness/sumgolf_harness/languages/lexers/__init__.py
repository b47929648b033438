"""One module a language, each with `decode(bytes) -> str` and `lex(str) -> Iterator[Token]`."""
