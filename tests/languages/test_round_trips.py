"""The lexers against the languages themselves: rebuilt source must read as the original does."""

import ast
import random
import re
import subprocess
import sysconfig
import warnings
from pathlib import Path

import pytest

from sumgolf_harness.languages.registry import PROLOG, PYTHON, C
from sumgolf_harness.languages.token import rebuild

HOW_MANY = [pytest.param(15, id="sample"), pytest.param(None, id="all", marks=pytest.mark.slow)]


def choose(files, count):
    files = sorted(files)
    if count is None:
        return files
    return random.Random(0).sample([f for f in files if f.stat().st_size < 30_000], count)


def rebuilt(path, language):
    return rebuild(language.lex(language.decode(path.read_bytes())))


def tree(source):
    """The dump of a valid program's syntax tree, or None."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(source))
    except (SyntaxError, ValueError):
        return None


@pytest.mark.parametrize("count", HOW_MANY)
def test_python_standard_library(count):
    library = Path(sysconfig.get_path("stdlib"))
    folders = [path for path in library.iterdir() if path.name != "site-packages"]
    below = (file for folder in folders if folder.is_dir() for file in folder.rglob("*.py"))
    files = choose([*library.glob("*.py"), *below], count)
    valid = 0
    for path in files:
        if expected := tree(path.read_bytes()):
            valid += 1
            assert tree(rebuilt(path, PYTHON)) == expected, path
    assert valid >= 0.9 * len(files) > 0


@pytest.mark.parametrize("count", HOW_MANY)
def test_prolog_standard_library(need, tmp_path, count):
    need("swipl")
    ask = ["swipl", "-q", "-g", "current_prolog_flag(home, H), write(H)", "-t", "halt"]
    files = choose(Path(subprocess.check_output(ask, text=True)).rglob("*.pl"), count)
    arguments = []
    for number, path in enumerate(files):
        original, copy = path, tmp_path / f"{number}.pl"
        if not is_utf8(path):
            original = tmp_path / f"{number}-utf8.pl"
            original.write_text(path.read_text("latin-1"), "utf-8")
        copy.write_text(rebuilt(path, PROLOG), "utf-8")
        arguments += original, copy
    reader = ["swipl", "-q", Path(__file__).with_name("same_terms.pl"), "--", *arguments]
    lines = subprocess.check_output(reader, text=True).splitlines()
    assert [line for line in lines if not line.startswith("same")] == []
    assert len(lines) == len(files)
    assert sum(int(line.split()[1]) for line in lines) > 10 * len(files)


def is_utf8(path):
    return path.read_bytes().decode(errors="ignore").encode() == path.read_bytes()


@pytest.mark.parametrize("count", HOW_MANY)
def test_c_headers(need, count):
    """gcc's own first phases, with no macro expanded, give the same text apart from spacing."""
    need("gcc")
    headers = list(Path("/usr/include").glob("*.h"))
    if len(headers) < 50:
        pytest.skip("the system's headers are not in /usr/include")

    def stripped(source):
        spliced = source.replace("\\\n", "")
        command = ["gcc", "-w", "-fpreprocessed", "-dD", "-E", "-P", "-x", "c", "-"]
        done = subprocess.run(command, input=spliced.encode(), capture_output=True, check=False)
        lines = [re.sub(r"\s", "", line) for line in done.stdout.decode().splitlines()]
        return "".join(f"\n{line}\n" if line.startswith("#") else line for line in lines)

    for path in choose(headers, count):
        assert stripped(rebuilt(path, C)) == stripped(C.decode(path.read_bytes())), path


def test_c_compiles_to_the_same_code(need, root):
    need("gcc")
    sources = [Path(__file__).with_name("awkward.c"), *root.glob("golf/*/*.c")]

    def assembly(source):
        command = ["gcc", "-ansi", "-w", "-S", "-x", "c", "-o", "-", "-"]
        return subprocess.check_output(command, input=source, text=True)

    for path in sources:
        assert assembly(rebuilt(path, C)) == assembly(path.read_text()), path
