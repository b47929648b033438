"""Print the words that a language or its standard library defines, which cost 1 in a score.

    python scripts/word_lists.py prolog > harness/sumgolf_harness/languages/words/prolog.txt

The lists in the repository are frozen, since a new list changes scores. They come from
CPython 3.11.7, SWI-Prolog 9.0.4, gcc 12.2 with glibc 2.36, and Node.js 20.20.
"""

import argparse
import contextlib
import importlib
import inspect
import keyword
import pkgutil
import re
import subprocess
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator
from types import ModuleType

NOT_LIBRARIES = {"antigravity", "idlelib", "lib2to3", "test", "tests", "this", "turtledemo"}

PROLOG_WORDS = """
word(W) :- predicate_property(system:Head, defined), functor(Head, W, _).
word(W) :- current_op(_, _, W).
word(W) :- current_arithmetic_function(Head), functor(Head, W, _).
word(W) :- current_prolog_flag(W, _).
word(W) :- stream_property(_, alias(W)).
word(W) :- member(W, [end_of_file, library, user, system, atom, chars, codes, string]).
word(W) :-
    absolute_file_name(swi(library), Folder, [file_type(directory)]),
    directory_member(Folder, File, [recursive(true), extensions([pl])]),
    catch(xref_public_list(File, File, [exports(Exports), silent(true)]), _, fail),
    (   relative_file_name(File, Folder, Relative), file_name_extension(Path, _, Relative),
        atomic_list_concat(Parts, /, Path), member(W, Parts)
    ;   member(Export, Exports), ( Export = W/_ ; Export = W//_ ; Export = op(_, _, W) )
    ).
:- forall(( word(W), atom(W) ), writeln(W)).
"""

C_HEADERS = """assert ctype errno float limits locale math setjmp signal stdarg stddef stdio stdlib
string time"""
C_LANGUAGE = """auto break case char const continue default do double else enum extern float for
goto if int long register return short signed sizeof static struct switch typedef union unsigned
void volatile while main define defined elif endif error ifdef ifndef include line pragma undef
__DATE__ __FILE__ __LINE__ __STDC__ __TIME__"""
C17_HEADERS = """complex fenv inttypes iso646 stdalign stdatomic stdbool stdint stdnoreturn tgmath
threads uchar wchar wctype"""
C17_LANGUAGE = """inline restrict _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary
_Noreturn _Pragma _Static_assert _Thread_local __func__ __STDC_VERSION__ __VA_ARGS__ _Exit"""

JAVASCRIPT_LANGUAGE = """?. __dirname __filename __proto__ arguments async await false get let of
exports groups index indices input module null require set static super this true yield done
break case catch class const continue debugger default delete do else export extends finally for
function if import in instanceof new return switch throw try typeof var void while with"""
JAVASCRIPT_WORDS = """
const visit = (owner, depth) => {
  for (let each = owner; Object(each) === each; each = Object.getPrototypeOf(each))
    for (const name of Object.getOwnPropertyNames(each).filter(name => /^[a-z]\\w*$/i.test(name))) {
      words.add(name);
      if (name == "prototype") visit(owner.prototype, 0);
      else if (depth && !["arguments", "caller"].includes(name)) visit(owner[name], depth - 1);
    }
};
const words = new Set;
process.env = {};
visit(globalThis, 2);
visit([].values(), 0);
visit(function* () {}(), 0);
visit(/./, 0);
for (const name of require("module").builtinModules.filter(name => /^[a-z]\\w*$/.test(name))) {
  words.add(name);
  visit(require(name), 1);
}
console.log([...words].join("\\n"));
"""


def python_words() -> Iterator[str]:
    """Keywords, and the names of modules, their members, class members and parameters."""
    yield from (*keyword.kwlist, *keyword.softkwlist, "__file__")
    for name in sys.stdlib_module_names:
        for module in _public_modules(name):
            yield from module.__name__.split(".")
            yield from _member_words(module, depth=2)


def _public_modules(name: str) -> Iterator[ModuleType]:
    last = name.rpartition(".")[2]
    if last.startswith("_") or last in NOT_LIBRARIES:
        return
    with contextlib.suppress(ImportError):
        module = importlib.import_module(name)
        yield module
        for inner in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."):
            yield from _public_modules(inner.name)


def _member_words(owner: object, depth: int) -> Iterator[str]:
    for name in dir(owner):
        if re.fullmatch(r"[A-Za-z]\w*|__\w+__", name, re.ASCII):
            yield name
            member = getattr(owner, name, None)
            with contextlib.suppress(TypeError, ValueError, AttributeError):
                yield from _keyword_parameters(member)
            if depth > 1 and inspect.isclass(member):
                yield from _member_words(member, depth - 1)


def _keyword_parameters(function: object) -> Iterator[str]:
    """Only the parameters with a default: those are the ones that callers name."""
    if callable(function):
        for parameter in inspect.signature(function).parameters.values():
            if parameter.default is not parameter.empty and not parameter.name.startswith("_"):
                yield parameter.name


def prolog_words() -> Iterator[str]:
    """Built-in predicates, operators, functions and flags; libraries and their exports."""
    load = "load_files(words, [stream(user_input)])"
    for word in _output(["swipl", "-q", "-f", "none", "-g", load, "-t", "halt"], PROLOG_WORDS):
        if re.fullmatch(r"[a-z]\w*|[-#$&*+./:<=>?@\\^~]+", word, re.ASCII):
            yield word


def c_words(standard: str = "-ansi", headers_since: str = "", since: str = "") -> Iterator[str]:
    """Keywords, directives, the standard headers, and the public names in them."""
    headers = [f"<{name}.h>" for name in f"{C_HEADERS} {headers_since}".split()]
    yield from (*C_LANGUAGE.split(), *since.split(), *headers)
    includes = "".join(f"#include {header}\n" for header in headers)
    for line in _output(["gcc", standard, "-E", "-P", "-dD", "-"], includes):
        declared = re.sub(r'^#\w+ (\w+).*|".*?"', r"\1", line)
        yield from re.findall(r"\b(?:[A-Za-z]\w*|_IO[FLN]BF)\b", declared)


def javascript_words() -> Iterator[str]:
    """The globals and Node's modules, their members, and their classes' members."""
    yield from JAVASCRIPT_LANGUAGE.split()
    yield from _output(["node", "--no-warnings", "-"], JAVASCRIPT_WORDS)


def _output(command: list[str], stdin: str) -> list[str]:
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.splitlines()


SOURCES: dict[str, Callable[[], Iterator[str]]] = {
    "python": python_words,
    "prolog": prolog_words,
    "c": c_words,
    "c17": lambda: c_words("-std=c17", C17_HEADERS, C17_LANGUAGE),
    "javascript": javascript_words,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=SOURCES)
    warnings.simplefilter("ignore")
    words = sorted(set(SOURCES[parser.parse_args().language]()))
    print(textwrap.fill(" ".join(words), 100, break_long_words=False, break_on_hyphens=False))
