"""Languages from TOML tables."""

import pytest

from sumgolf.errors import InputError
from sumgolf_harness.config import Settings
from sumgolf_harness.languages.count import count_bytes
from sumgolf_harness.languages.lexers.grammar import MissingGrammar
from sumgolf_harness.languages.registry import C17, LANGUAGES, C, using_languages
from sumgolf_harness.languages.tables import languages_in
from sumgolf_harness.languages.token import rebuild


def language(**keys):
    table = {"suffixes": [".toy"], "run": ["toy", "entry.toy"]} | keys
    return languages_in(Settings({"languages": {"toy": table}}, "sumgolf.toml"))[0]


@pytest.mark.parametrize("saved", [b"\xc3\xa9 # a\n", b"\xef\xbb\xbf\xc3\xa9 # a\r\n", b"\xff" * 7])
def test_with_no_grammar_the_score_is_the_bytes(saved):
    assert count_bytes(saved, language(), "a.toy").score == 7


@pytest.mark.parametrize("grammar", ["javascript", "tree-sitter-javascript"])
def test_a_grammar_keeps_touching_and_line_breaks_and_nothing_else(grammar):
    toy = language(grammar=grammar, words="print")
    count = count_bytes(b"// a\nprint(  zork,'a  b') // b\n\n    x/* c */=10\n", toy, "a.toy")
    assert rebuild(count.items) == "print( zork,'a  b')\nx =10\n"
    assert count.costs == (1, 1, 4, 1, 4, 1, 1, 1, 1, 2)


def test_a_missing_grammar_says_what_to_install():
    with pytest.raises(MissingGrammar, match=r"pip install tree-sitter tree-sitter-toy$"):
        count_bytes(b"", language(grammar="toy"), "a.toy")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sufixes": []}, "did you mean suffixes"),
        ({"suffixes": ["toy"]}, "toy.suffixes: give extensions with their dots"),
        ({"run": []}, "toy.run: give a program"),
        ({"run": "toy entry.toy"}, "toy.run: must be a list of strings"),
        ({"grammar": "../toy"}, "toy.grammar: name a tree-sitter grammar"),
        ({"words": "print"}, "toy.words: a language with no grammar"),
        ({"home": ["/"]}, "toy.home: give folders"),
    ],
)
def test_a_bad_table_names_its_key(keys, message):
    with pytest.raises(InputError, match=message):
        language(**keys)


def test_a_choice_comes_first_only_for_a_while():
    before = list(LANGUAGES)
    with using_languages(languages_in(Settings({"language": "c17"}, "hole.toml"))):
        assert next(iter(LANGUAGES)) == "c17"
    assert list(LANGUAGES) == before
    with pytest.raises(InputError, match="'c23' is not one of"):
        languages_in(Settings({"language": "c23"}, "hole.toml"))


@pytest.mark.parametrize(
    ("source", "ansi", "modern"),
    [
        ("a//**/b", "a / b", "a"),
        ("u8\"a\" U'b'", "u8 \"a\" U 'b'", "u8\"a\" U'b'"),
        ("a<:0:>", "a < : 0 : >", "a <: 0 :>"),
        ("%:define F(x) x\nF", "% : define F ( x ) x F", "%: define F( x ) x\nF"),
    ],
)
def test_c17_reads_what_came_after_ansi_c(source, ansi, modern):
    assert [rebuild(each.lex(source)).strip() for each in (C, C17)] == [ansi, modern]
