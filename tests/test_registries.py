"""An engine, a hole and a language are each added from outside, and used through the commands."""

import json
import sys
from dataclasses import replace
from importlib import import_module

import pytest

from sumgolf import Limits, Rules
from sumgolf.game.puzzle import Puzzle
from sumgolf_harness.crosscheck.samples import random_puzzles
from sumgolf_harness.engines import batches
from sumgolf_harness.engines.interface import ask
from sumgolf_harness.engines.registry import ENGINES, EngineRecord
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.cases import Case, Hole
from sumgolf_harness.judge.holes import HOLES
from sumgolf_harness.languages.registry import LANGUAGES, PYTHON
from sumgolf_harness.processes.programs import require
from sumgolf_harness.processes.runs import RunLimits

ENGINE = """
import sumgolf
from sumgolf.triangle import members
from sumgolf_harness.engines.interface import Answer, Engine

class Mine(Engine):
    def __init__(self, name):
        self.name = name

    def out_of_reach(self, puzzle, rules):
        return None

    def answers(self, puzzles, rules, limits):
        found = [sumgolf.solve(*puzzle, rules) for puzzle in puzzles]
        return [Answer("solved", str(each)) if each else Answer("impossible") for each in found]

    def triangle_members(self, triangle, limits):
        return members(triangle)
"""


@pytest.fixture(autouse=True)
def commands_are_imported(cli):
    """So that a command that copied a registry as it was imported would fail."""
    cli("--help")


@pytest.fixture
def mine(tmp_path, monkeypatch):
    source = tmp_path / "my_engine.py"
    source.write_text(ENGINE)
    monkeypatch.syspath_prepend(tmp_path)
    files = (str(source),)
    record = EngineRecord(import_module("my_engine").Mine, "python", files, files)
    monkeypatch.setitem(ENGINES, "mine", record)
    yield record
    del sys.modules["my_engine"]


def test_an_engine(cli, mine):
    assert cli("solve", "-e", "mine", 3, 3, 8, 8) == (0, "8/(3-8/3)\n", "")
    assert "mine" in cli("solve", "--help").out
    assert "139 classes" in cli("triangle", "--engine", "mine").out
    for puzzle in "clock", "triangle":
        assert cli("crosscheck", "--engines", "mine,python", "--puzzle", puzzle).code == 0
    measured = cli("compare", "--json", "--workload", "hard-4", "--engines", "mine,python")
    row = next(row for row in map(json.loads, measured.out.splitlines()) if row["engine"] == "mine")
    counted = json.loads(cli("tokens", "--json", *mine.sources).out)
    assert (row["outcome"], row["tokens"]) == ("verified", counted["tokens"])


@pytest.mark.parametrize("as_lambda", [False, True], ids=["in workers", "a lambda stays here"])
def test_an_engine_on_a_long_input(cli, mine, monkeypatch, as_lambda):
    if as_lambda:
        monkeypatch.setitem(ENGINES, "mine", lambda name: mine.open(name))
    monkeypatch.setattr(batches, "POOL_AFTER_SECONDS", 0)
    text = contest_text(random_puzzles(300, seed=1))
    assert cli("solve", "-e", "mine", "--jobs", 2, stdin=text) == cli("solve", "-j", 1, stdin=text)


def test_an_engine_that_is_not_installed_says_how_to_install_it(cli, mine, monkeypatch):
    monkeypatch.setitem(ENGINES, "mine", replace(mine, require=lambda: require("no-such-solver")))
    advice = "sumgolf: no-such-solver was not found: install no-such-solver\n"
    assert cli("solve", "-e", "mine", 4, 6) == (3, "", advice)


def test_an_engine_refuses_rules_that_it_does_not_state(mine):
    (answer,) = ask(mine("mine"), [Puzzle((4, 6), 24)], Rules(operators="+-"), Limits())
    assert answer.standing == "skipped"
    assert "operators" in answer.note


def doubling_cases(random):
    numbers = random.sample(range(1, 1000), 5)
    return [Case(f"{n}\n", lambda line, n=n: None if line == str(2 * n) else "no") for n in numbers]


def test_a_hole_and_a_language(cli, monkeypatch, tmp_path):
    folder = tmp_path / "double"
    folder.mkdir()
    hole = Hole(doubling_cases, lambda text: str(2 * int(text)), folder / "README.md", RunLimits(5))
    monkeypatch.setitem(HOLES, "double", hole)
    snake = replace(PYTHON, name="snake", suffixes=(".snake",), words=frozenset({"print"}))
    snake = replace(snake, build=(), run=(sys.executable, "entry.snake"))
    monkeypatch.setitem(LANGUAGES, "snake", snake)
    (folder / "right.snake").write_text("for n in open(0): print(2 * int(n))")
    (folder / "wrong.py").write_text("for n in open(0): print(3 * int(n))")
    for options in [], ["--hole", "double"]:
        result = cli("judge", "--json", "--no-sandbox", *options, tmp_path)
        rows = [
            (r["hole"], r["language"], r["verdict"])
            for r in map(json.loads, result.out.splitlines())
        ]
        assert rows == [("double", "snake", "AC"), ("double", "python", "WA")]
    assert "at most 5s" in cli("judge", "--time-limit", 6, folder).err
    counted = cli("tokens", "--json", "--language", "snake", stdin="print(len)")
    assert json.loads(counted.out)["score"] == 1 + len("len") + 3  # two brackets and a newline
