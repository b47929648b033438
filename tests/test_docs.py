"""The examples in the README and the docs are run, and their links are followed.

A `console` block holds commands after `$ `, each with its stdout; a `pycon` block is a doctest.
In both, `...` matches anything.
"""

import ast
import doctest
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("golf/**/*.md")])
LINK = r"\]\((?!https?:)([^)#]*)#?([^)]*)\)"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages(pattern):
    """One test for each page that has something to test. None at all is an error."""
    chosen = [page for page in PAGES if re.search(pattern, page.read_text("utf-8"), re.M)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pages("^```console$")
def test_commands_print_what_is_shown(page, need, tmp_path):
    need("swipl", "gcc", "bwrap")
    for folder in "examples", "golf", "prolog":
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert all(block.startswith("$ ") for block in blocks(page, "console"))
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, shown = example.split("\n", 1)
        done = subprocess.run(
            ["bash", "-c", command.replace("scripts/run", "sumgolf")],
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        shown = re.sub(r"(?<= )\d+\.\d\d(?= )", "...", shown)  # seconds differ from run to run
        matches = doctest.OutputChecker().check_output(shown, done.stdout, FLAGS)
        assert matches, f"$ {command}\n{done.stdout}{done.stderr}"


@pages("^```pycon$")
def test_python_prints_what_is_shown(page):
    session = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert (failed, tried > 0) == (0, True)


@pages(r"<!--\s*from\b")
def test_quoted_source_is_current(page):
    """A block after the comment `<!-- from FILE -->` is a verbatim part of that file."""
    text = page.read_text("utf-8")
    quotes = re.findall(r"<!-- from (\S+) -->\n```\w+\n(.+?)```", text, re.S)
    assert len(quotes) == len(re.findall(r"<!--\s*from\b", text)), "a marker has no block"
    for name, code in quotes:
        assert code in (ROOT / name).read_text("utf-8"), name


@pages("^```python$")
def test_python_that_is_not_run_at_least_parses(page):
    for code in blocks(page, "python"):
        assert ast.parse(textwrap.dedent(code)).body


@pages(LINK)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(LINK, prose)
    assert links
    for target, anchor in links:
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
