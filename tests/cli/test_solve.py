import json
from random import Random

import pytest

from sumgolf import check
from sumgolf_harness.crosscheck.samples import random_puzzles
from sumgolf_harness.engines import batches
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.processes import pool

HARD = "10\n3 7 11 19 23 41 53 67 79 97\n1231140317\n"


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        pytest.param("3 3 8 8", "8/(3-8/3)", id="24 by default"),
        pytest.param("3,3,8,8", "8/(3-8/3)", id="commas"),
        pytest.param("25,100 -t 4", "100/25", id="a comma before three digits"),
        pytest.param("K a --target 12", "13-1", id="cards"),
        pytest.param("-3 --target -3", "(-3)", id="negative numbers"),
        pytest.param("5 2 --target 2.5", "5/2", id="decimal target"),
        pytest.param("5 2 3 --target last", "5-2", id="last number"),
        pytest.param("1 1 1 1", "impossible", id="impossible"),
        pytest.param("3 3 8 8 --steps integer", "impossible", id="one field of the rules"),
        pytest.param("24 5 --use any", "24", id="the other field"),
        pytest.param("7 2 -t 5 --explain", "7-2\n7 - 2 = 5", id="explain"),
        pytest.param(
            "2 2 -t 4 --all --explain", "2+2\n  2 + 2 = 4\n2*2\n  2 * 2 = 4", id="explain all"
        ),
        pytest.param("7 2 -t 6 --closest", "7-2 = 5", id="closest"),
        pytest.param("0 --rules countdown --closest", "impossible", id="nothing can be made"),
    ],
)
def test_one_puzzle(cli, arguments, output):
    assert cli("solve", *arguments.split()) == (0, output + "\n", "")


def test_json_has_numbers_of_any_size_and_fractions_as_strings(cli):
    result = cli("solve", "--json", 10**30 + 1, 2, "--target", f"{10**30 + 1}/2")
    assert json.loads(result.out) == {
        "numbers": [10**30 + 1, 2],
        "target": f"{10**30 + 1}/2",
        "status": "solved",
        "expression": f"{10**30 + 1}/2",
    }


def test_a_near_miss_stays_impossible(cli):
    record = json.loads(cli("solve", "--json", "--closest", 7, 2, "-t", 4).out)
    assert (record["status"], record["expression"], record["value"]) == ("impossible", "7/2", "7/2")


def test_all_puts_a_blank_line_between_instances(cli):
    result = cli("solve", "--all", stdin="1 2 3 4\n1 1 1 1\n1 1 5 5\n")
    assert [len(part.split()) for part in result.out.split("\n\n")] == [3, 1, 2]
    assert len(json.loads(cli("solve", "--all", "--json", 2, 4, 8, 10).out)["solutions"]) == 11


def test_a_limit_gives_unknown_and_the_rest_go_on(cli):
    result = cli("solve", "--time-limit", "0.05", stdin=HARD + "1\n7\n7\n")
    assert (result.code, result.out) == (3, "unknown\n7\n")
    assert result.err == "<stdin>:1: unknown: the time limit of 0.05 s came first\n"


def test_a_bad_row_keeps_its_place(cli):
    result = cli("solve", "-t", 7, stdin="9 2\n9 x\n8 1\n")
    assert result == (2, "9-2\nerror\n8-1\n", "<stdin>:2: 'x' is not a number\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        pytest.param("3 3 8 x", "'x' is not a number, nor the name of a file", id="slip"),
        pytest.param("3 1/0", "the number 1/0 divides by zero", id="fraction"),
        pytest.param("nowhere.in", "nowhere.in: no such file", id="no file"),
        pytest.param(".", "a folder", id="folder"),
        pytest.param("1 --engine lisp", "choose auto, reference", id="engine"),
        pytest.param("1 --all --engine prolog", "library's work", id="all in Prolog"),
        pytest.param("1 --closest --engine a.py", "library's work", id="closest in golf"),
        pytest.param("1 --target x", "the target must be", id="target"),
        pytest.param("1 --time-limit 0", "positive number of seconds", id="time limit"),
        pytest.param("1 --memory-limit lots", "such as 512MB", id="memory limit"),
    ],
)
def test_bad_usage(cli, arguments, cause):
    result = cli("solve", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_pool_gives_the_same_text_in_order_and_loses_nothing_to_a_late_error(cli, monkeypatch):
    text = contest_text(Random(2).choices([*random_puzzles(100, seed=2)], k=2500)) + "4\n1 2\n"
    alone = cli("solve", "--jobs", 1, stdin=text)
    submitted = []
    submit = pool.WorkerPool.submit
    monkeypatch.setattr(
        pool.WorkerPool, "submit", lambda *call: submitted.append(0) or submit(*call)
    )
    assert cli("solve", "--jobs", 2, 3, 3, 8, 8).code == 0
    assert not submitted
    monkeypatch.setattr(batches, "POOL_AFTER_SECONDS", 0)
    assert cli("solve", "--jobs", 2, stdin=text) == alone
    assert (alone.code, alone.out.count("\n")) == (2, 2500)
    assert len(submitted) > 2


@pytest.mark.parametrize("engine", ["reference", "python"])
@pytest.mark.parametrize(("flag", "search"), [("--all", "solutions"), ("--closest", "closest")])
def test_an_engine_that_does_not_answer_is_not_passed_over_in_silence(cli, engine, flag, search):
    usual, named = cli("solve", flag, 4, 6), cli("solve", flag, "-e", engine, 4, 6)
    assert (usual.err, named.code, named.out) == ("", 0, usual.out)
    assert f"{search}() answers this, not the {engine} engine" in named.err


def test_closest_gives_the_best_so_far_at_a_limit(cli):
    arguments = ("solve", "--closest", "--time-limit", 0.02)
    result = cli(*arguments, "--json", stdin=HARD)
    record = json.loads(result.out)
    assert (result.code, record["status"]) == (3, "unknown")
    assert check(record["expression"], record["numbers"], record["value"])
    assert record["reason"] == "the time limit of 0.02 s came first"
    result = cli(*arguments, stdin=HARD)
    assert (result.code, result.out) == (3, "unknown\n")
    assert "; the best so far is " in result.err


@pytest.mark.parametrize("options", [[], ["--json"], ["--closest"]])
@pytest.mark.parametrize("bad", [0, 1])
def test_a_file_ends_with_totals(cli, tmp_path, options, bad):
    (tmp_path / "a.csv").write_text("numbers,target\n3 8,24\n1 1,24\n4 6,24\n" + "x,1\n" * bad)
    last = cli("solve", tmp_path / "a.csv", *options).err.splitlines()[-1]
    assert last == f"{3 + bad} answered: 2 solved, {'1 error, ' * bad}1 impossible"
