"""JavaScript's tokens, through tree-sitter."""

from collections.abc import Iterator

from sumgolf_harness.languages.lexers.grammar import leaves
from sumgolf_harness.languages.token import Token

GRAMMAR = "tree_sitter_javascript"

_STATEMENTS = "break continue debugger do export expression import return throw"
_END_IN_SEMICOLONS = {
    *(f"{name}_statement" for name in _STATEMENTS.split()),
    *("field_definition", "lexical_declaration", "using_declaration", "variable_declaration"),
}


def lex(source: str) -> Iterator[Token]:
    """The tokens, one space apart. A line break is a token only where it stands for a semicolon."""
    last = None
    for token, before, after in leaves(GRAMMAR, source):
        unended = after & _END_IN_SEMICOLONS and "\n" in before and token.text not in (";", "}")
        if last and unended and last.text != ";":
            yield Token("newline", "\n", last.line, "")
        yield (last := token)
