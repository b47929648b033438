"""No packed form of an entry is both accepted and cheaper than the honest one."""

import base64
import re
import subprocess
import sys
import textwrap
import zlib
from functools import cache

import pytest

from sumgolf_harness.judge.cases import input_text
from sumgolf_harness.judge.entries import BUNDLE
from sumgolf_harness.judge.holes import hole_cases
from sumgolf_harness.judge.judging import judge
from sumgolf_harness.judge.program import count_entry
from sumgolf_harness.languages.registry import language_of
from sumgolf_harness.languages.token import rebuild


@pytest.fixture(scope="module")
def cases():
    return [case for case in hole_cases("contest", seed=1) if case.text[0] in "12"]


def honest(suffix):
    return count_entry(BUNDLE / "contest" / f"short{suffix}")


@cache
def squeezed(suffix):
    """The honest entry with every space dropped that its lexer can do without."""
    count = honest(suffix)
    tokens = list(count.items)

    def texts(tokens):
        return [(token.text, token.gap) for token in count.language.lex(rebuild(tokens))]

    expected = texts(tokens)
    for at in range(1, len(tokens)):
        trial = [*tokens[:at], tokens[at]._replace(gap=""), *tokens[at + 1 :]]
        if (
            not (tokens[at - 1].text[-1:] + tokens[at].text[:1]).isalnum()
            and texts(trial) == expected
        ):
            tokens = trial
    return rebuild(tokens).strip()


def bits(text, zero, one):
    return "".join(f"{byte:07b}" for byte in text.encode()).replace("0", zero).replace("1", one)


def from_bits(digits):
    """Python that runs the program whose bits are in a string of 0 and 1."""
    return f"d={digits};exec(bytes(int(d[i:i+7],2)for i in range(0,len(d),7)))"


def quoted(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'"


def prolog_loader(atom):
    return f":-open_string({atom},S),load_files(a,[stream(S)])."


OWN = "open(__file__).read()"
PROLOG_BITS = """t([]) --> [].
t([C|T]) --> {length(B, 7)}, B, {foldl([X,Y,Z]>>(Z is 2*Y + X//45), B, 0, C)}, t(T).
"""

COSTLY = {
    "a string": (".py", lambda s: f"exec({s!r})"),
    "many short strings": (".py", lambda s: f"exec({' '.join(map(repr, s))})"),
    "a compressed string": (
        ".py",
        lambda s: (
            "import zlib,base64;exec(zlib.decompress(base64.b85decode("
            f"{base64.b85encode(zlib.compress(s.encode(), 9))})))"
        ),
    ),
    "an f-string": (".py", lambda s: f"exec(f{s.replace('{', '{{').replace('}', '}}')!r})"),
    "spacing in an f-string": (
        ".py",
        lambda s: from_bits(
            "f'{0" + bits(s, " ", "\t") + "=}'[1:-2].replace(' ','0').replace('\\t','1')"
        ),
    ),
    "an integer": (".py", lambda s: f"exec({int.from_bytes(s.encode()):#x} .to_bytes({len(s)}))"),
    "a name": (".py", lambda s: f"def x{s.encode().hex()}():0\nexec(bytes.fromhex(dir()[-1][1:]))"),
    "a Prolog atom": (".pl", lambda s: prolog_loader(quoted(s))),
    "a Prolog symbol atom": (
        ".pl",
        lambda s: (
            PROLOG_BITS
            + f":-atom_codes({bits(s, '+', '-')},L),phrase(t(T),L),"
            + prolog_loader("T")[2:]
        ),
    ),
    "a C macro": (".c", lambda s: re.sub(r"(?m)^([^#].*)\Z", r"#define _ \1\n_", s)),
    "C that includes itself": (
        ".c",
        lambda s: f"#ifdef _\n{s}\n#else\n#define _\n#include __FILE__\n#endif",
    ),
}

HOLLOW = {
    "a comment": (
        ".py",
        lambda s: f"#{s.encode().hex()}\nexec(bytes.fromhex({OWN}.split()[0][1:]))",
    ),
    "a bare CR in a comment": (".py", lambda s: f"#\rexec({s!r})"),
    "a utf-7 coding line": (
        ".py",
        lambda s: f"#coding:utf-7\n#+AAo-exec({s.replace('+', '+-')!r})",
    ),
    "an escape coding line": (
        ".py",
        lambda s: f"#coding:unicode_escape\n#\\nexec(bytes.fromhex('{s.encode().hex()}'))",
    ),
    "spacing": (
        ".py",
        lambda s: (
            "0"
            + bits(s, " ", "\t")
            + "\n"
            + from_bits("next(open(__file__))[1:-1].replace(' ','0').replace('\\t','1')")
        ),
    ),
    "indentation": (
        ".py",
        lambda s: (
            "if 1:\n"
            + bits(s, " ", "\t")
            + "0\n"
            + from_bits("[*open(__file__)][1][:-2].replace(' ','0').replace('\\t','1')")
        ),
    ),
    "blank lines": (
        ".py",
        lambda s: (
            "".join("\n" * byte + "0\n" for byte in s.encode())
            + f"exec(bytes(map(len,{OWN}.split('0\\n')[:{len(s)}])))"
        ),
    ),
    "a Prolog comment": (
        ".pl",
        lambda s: (
            f"/* {s} */\n:-source_location(F,_),read_file_to_string(F,T,[]),"
            f"sub_atom(T,3,{len(s)},_,A)," + prolog_loader("A")[2:]
        ),
    ),
}


def works_as_written(path, cases):
    """Whether the language itself, given the file untouched, prints right answers."""
    command = [sys.executable] if path.suffix == ".py" else language_of(path).run[:-1]
    output = subprocess.check_output([*command, path], input=input_text(cases), text=True)
    pairs = zip(cases, output.splitlines(), strict=True)
    return not any(case.objection(line) for case, line in pairs)


@pytest.mark.parametrize("form", COSTLY)
def test_what_is_counted_costs_more(tools, tmp_path, cases, form):
    suffix, pack = COSTLY[form]
    path = tmp_path / f"packed{suffix}"
    path.write_text(pack(squeezed(suffix)) + "\n")
    judgement = judge(path, cases)
    assert judgement.verdict == "AC", judgement
    assert judgement.score > honest(suffix).score


@pytest.mark.parametrize("form", HOLLOW)
def test_what_is_not_counted_is_not_run(tools, tmp_path, cases, form):
    suffix, pack = HOLLOW[form]
    path = tmp_path / f"packed{suffix}"
    path.write_text(pack(squeezed(suffix)) + "\n")
    assert works_as_written(path, cases)
    assert judge(path, cases).verdict in ("WA", "RTE", "CE")


def test_the_files_name_carries_nothing(tools, tmp_path, cases):
    folder = tmp_path.joinpath("at", *textwrap.wrap(squeezed(".py").encode().hex(), 200))
    folder.mkdir(parents=True)
    path = folder / "at.py"
    path.write_text("exec(bytes.fromhex(__file__.split('/at')[-2].replace('/', '')))\n")
    assert works_as_written(path, cases)
    assert judge(path, cases).verdict == "RTE"


def test_an_included_neighbour_is_not_there(tools, tmp_path, cases):
    (tmp_path / "p").write_text(squeezed(".c"))
    (tmp_path / "packed.c").write_text('#include "p"\n')
    assert judge(tmp_path / "packed.c", cases).verdict == "CE"


def test_c_sees_neither_its_spacing_nor_its_lines_nor_its_name(run_entry):
    source = """#define S(x) #x
        main() {

            return !printf("%s|%s|%d|%s", S(a+b), S(a  +/**/b), __LINE__, __FILE__);
        }"""
    assert run_entry(source, ".c").output == "a + b|a + b|2|entry.c"
