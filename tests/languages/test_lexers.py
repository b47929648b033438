from contextlib import suppress
from random import Random

import pytest

from sumgolf.errors import InputError
from sumgolf_harness.languages.registry import PROLOG, PYTHON, C
from sumgolf_harness.languages.token import rebuild


def rows(table):
    return [pytest.param(*row, id=name) for name, row in table.items()]


PYTHON_TOKENS = {
    "empty": ("", []),
    "only a comment": ("# nothing\n\n", []),
    "no last newline": ("x=1", ["x", "=", "1", "\n"]),
    "indentation": ("if a:\n\tb\nc\n", ["if", "a", ":", "\n", "", "b", "\n", "", "c", "\n"]),
    "a backslash within indentation": (
        "if a:\n\\\n b\n \\\n   c",
        ["if", "a", ":", "\n", "", "b", "\n", "c", "\n", ""],
    ),
    "continued lines": ("(a,\n # why\n b) \\\n + c", ["(", "a", ",", "b", ")", "+", "c", "\n"]),
    "a number against a keyword": (
        "1if 0xfor 1else.5",
        ["1", "if", "0xf", "or", "1", "else", ".5", "\n"],
    ),
    "a keyword against a string": ('a if"{"else""', ["a", "if", '"{"', "else", '""', "\n"]),
    "names beyond ASCII": ("l·l = ℘ + e\u0301", ["l·l", "=", "℘", "+", "e\u0301", "\n"]),
    "strings side by side": ("f''\"a\"f'b'", ["f''", '"a"', "f'b'", "\n"]),
}
FSTRINGS = {
    "fields": "f'{a!r:>{b}} {c = }'",
    "doubled braces": "f'{{{a}}} {{'",
    "a named character": r"f'\N{DIGIT ONE}{a}'",
    "raw": r"Rf'\N{a}\{b}\''",
    "the same quotes inside": 'f"{"a" + f"{d["k"]}"}"',
    "a comment inside": "f'{a # it's\n}'",
    "a hash in the format": "f'{a:#x}'",
    "a quote in the format": 'f"{a:\'>9}"',
    "colons in brackets": "f'{a[1:2]} {(lambda: 0)()} { {1: 2} }'",
    "several lines": "f'''é\n{a}\n\"'é'''",
}
PROLOG_TOKENS = {
    "a clause": ("a(X):-b,!;c.", "a ( X ) :- b , ! ; c ."),
    "character codes": (
        r"[0'a,0''',0'\n,0'%,0'.,0'\x41\]",
        r"[ 0'a , 0''' , 0'\n , 0'% , 0'. , 0'\x41\ ]",
    ),
    "numbers": (
        "1.5e-3+0x1F+2'101+1r3+1_000+1.0Inf.",
        "1.5e-3 + 0x1F + 2'101 + 1r3 + 1_000 + 1.0Inf .",
    ),
    "quoted atoms": (r"f('it''s','\'','%','\x41\')", r"f ( 'it''s' , '\'' , '%' , '\x41\' )"),
    "strings": ('"/*"-`"`', '"/*" - `"`'),
    "symbol atoms": (r"X=..Y,\+a=\=b+/*c", r"X =.. Y , \+ a =\= b +/* c"),
    "a range is no end": ("X in 1..9.", "X in 1 .. 9 ."),
    "an end before a comment": ("a.%b\nc.", "a . c ."),
    "nested comments": ("a /* b /* c */ d */ e", "a e"),
    "a script's first line": ("#!/usr/bin/env swipl\na.", "a ."),
    "empty brackets": ("[]-{}", "[ ] - { }"),
    "a quasi-quotation": ("X={|html(Y)||it's|}.", "X = {|html(Y)||it's|} ."),
    "operators beyond ASCII": ("(2+5÷6)×É", "( 2 + 5 ÷ 6 ) × É"),
}
C_TOKENS = {
    "the longest operator": ("a+++++b<<=c->d...", "a ++ ++ + b <<= c -> d ..."),
    "preprocessing numbers": ("1.e+3+0xe+1 .5f", "1.e+3 + 0xe+1 .5f"),
    "literals": (r"""L"a\"b"'\''"/*" """, r"""L"a\"b" '\'' "/*" """),
    "a header": ("#include<a/*b.h>\nc<d>e", "# include <a/*b.h> c < d > e"),
    "pasting": ("#define J(a)a##a#a", "# define J ( a ) a ## a # a"),
    "splices": ("in\\\nt a+\\\n+; /\\\n* b *\\\n/", "int a ++ ;"),
    "trigraphs": ("??=if a??(1??)??!??!b??/\nc", "# if a [ 1 ] || bc"),
    "a literal as written": ('"??/""', '"??/""'),
    "a line comment": ("a; // it's\\\nb\n//*** c\nd", "a ; d"),
    "a division before a comment": ("a//**/b", "a / b"),
}


def texts(language, source):
    return [token.text for token in language.lex(source)]


@pytest.mark.parametrize(("source", "expected"), rows(PYTHON_TOKENS))
def test_python_tokens(source, expected):
    assert texts(PYTHON, source) == expected


@pytest.mark.parametrize("name", FSTRINGS)
def test_an_fstring_is_one_token_on_every_version(name):
    assert texts(PYTHON, f"x = {FSTRINGS[name]}, 'y'") == [
        "x",
        "=",
        FSTRINGS[name],
        ",",
        "'y'",
        "\n",
    ]


@pytest.mark.parametrize(("source", "expected"), rows(PROLOG_TOKENS))
def test_prolog_tokens(source, expected):
    assert texts(PROLOG, source) == expected.split()


@pytest.mark.parametrize(("source", "expected"), rows(C_TOKENS))
def test_c_tokens(source, expected):
    assert texts(C, source) == expected.split()


REBUILT = {
    "python": (PYTHON, "#!a\n\nif  a :#b\n\t\tc( 1 )\n\n", "if a :\n c ( 1 )\n"),
    "a compound term": (PROLOG, "f(a,(b)):-g (c).", "f( a , ( b ) ) :- g ( c ) .\n"),
    "a negative number": (PROLOG, "a(-1,-  1).\n\n\nb.", "a( -1 , - 1 ) .\nb .\n"),
    "a dict": (PROLOG, "X=t{a:1}.a.", "X = t{ a : 1 } .a .\n"),
    "macros": (
        C,
        "#define A(b)\n#define C/**/(d)\ne(\n)",
        "# define A( b )\n# define C ( d )\ne ( )\n",
    ),
    "no new trigraph": (C, 'a("?\\\n?=")', 'a ( "?\\\n?=" )\n'),
}


@pytest.mark.parametrize(("language", "source", "expected"), rows(REBUILT))
def test_only_spacing_with_a_meaning_is_rebuilt(language, source, expected):
    assert rebuild(language.lex(source)) == expected


UNREADABLE = {
    "python string": (PYTHON, "a\nb = 'c\nd'", 2),
    "python f-string": (PYTHON, "a\nb = f'{c'", 2),
    "python f-strings without end": (PYTHON, "f'{" * 5000, 1),
    "python formats without end": (PYTHON, "f'" + "{a:" * 5000, 1),
    "python bracket": (PYTHON, "a\n(b", 2),
    "python dedent": (PYTHON, "if a:\n    b\n  c", 3),
    "python dedent after an f-string": (PYTHON, "f'''\n'''\nif a:\n    b\n  c", 5),
    "python stray": (PYTHON, "a\nb $ c", 2),
    "python exclamation": (PYTHON, "a\nb!", 2),
    "python curly quotes": (PYTHON, "a\n“b”", 2),
    "prolog quote": (PROLOG, "a.\n'b.", 2),
    "prolog comment": (PROLOG, "a.\n/* /* */", 2),
    "prolog quasi-quotation": (PROLOG, "a.\n{|b||c", 2),
    "prolog control character": (PROLOG, "a.\n\x01", 2),
    "c string": (C, 'a\\\nb;\n"c\n"', 3),
    "c comment": (C, "a;\n/* b", 2),
}


@pytest.mark.parametrize(("language", "source", "line"), rows(UNREADABLE))
def test_an_error_has_its_line(language, source, line):
    with pytest.raises(InputError) as error:
        texts(language, source)
    assert error.value.line == line


PIECES = [*"'\"`{}()[]\\#%/*.?=|:!\n\t 0ef_é", "'''", "f'", "0'", "??/", "include", "if"]


@pytest.mark.parametrize("language", [PYTHON, PROLOG, C], ids=lambda language: language.name)
def test_any_text_gives_tokens_or_an_input_error(language):
    random, read = Random(0), 0
    for _ in range(1500):
        source = "".join(random.choices(PIECES, k=random.randrange(9)))
        with suppress(InputError):
            tokens = list(language.lex(source))
            assert all(token.gap.strip() == "" for token in tokens)
            read += 1
    assert 100 < read < 1500
