import json
import sys

import pytest

from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC
from sumgolf.solvers import native
from sumgolf_harness.compare import catalogue, grading, listings, report, run
from sumgolf_harness.compare.catalogue import solve_all, solve_triangle
from sumgolf_harness.compare.workload import Measurement, Result, Workload
from sumgolf_harness.engines.interface import Answer
from sumgolf_harness.engines.registry import ENGINES, LibraryEngine


def outcomes(monkeypatch, *rounds):
    """The outcomes of workloads whose trials are given: a measurement, or None for a time-out."""

    def trial(workload, contender, seconds):
        found = rounds[workload.size - 1][contender]
        return Result(workload, contender, "unconfirmed" if found else "out of time", found)

    monkeypatch.setattr(run, "run_trial", trial)
    work = [Workload("w", "", list(each), None, size=n) for n, each in enumerate(rounds, 1)]
    return [[result.outcome for result in table] for table in run.run_workloads(work, 1)]


def claiming(claim, valid=True):
    return Measurement(1.0, "", valid, claim)


@pytest.mark.parametrize(
    ("trials", "expected"),
    [
        pytest.param({"a": claiming("x"), "b": claiming("x")}, "verified verified", id="agree"),
        pytest.param({"a": claiming("x"), "b": claiming("y")}, "disagrees disagrees", id="differ"),
        pytest.param({"a": claiming(None)}, "verified", id="nothing left to confirm"),
        pytest.param(
            {"a": claiming("x"), "b": claiming("x", valid=False)}, "unconfirmed wrong", id="invalid"
        ),
        pytest.param(
            {"a": claiming("x"), "a, 2 threads": claiming("x")},
            "unconfirmed unconfirmed",
            id="an engine cannot confirm itself",
        ),
    ],
)
def test_claims_are_held_against_each_other(monkeypatch, trials, expected):
    assert outcomes(monkeypatch, trials) == [expected.split()]


def test_who_runs_out_of_time_gets_no_larger_instance(monkeypatch):
    found = outcomes(monkeypatch, {"a": None}, {"a": claiming("x")})
    assert found == [["out of time"], ["skipped"]]


def test_a_wrong_expression_is_caught(monkeypatch):
    monkeypatch.setattr(LibraryEngine, "answers", lambda *_: [Answer("solved", "4+6")])
    assert not solve_all([Puzzle((4, 6), 24)], CLASSIC, "python").valid


@pytest.mark.parametrize("contender", ["algebraic", "counting", "prolog"])
def test_the_triangle(need, contender):
    need(*["swipl"] * (contender == "prolog"))
    measured = solve_triangle(contender)
    assert (measured.valid, measured.claim) == (True, "6672")


@pytest.mark.parametrize(
    ("measure", "answer"),
    [
        (lambda: listings.list_solutions([Puzzle((2, 4, 8, 10), 24)], "human", ""), "11 solutions"),
        (
            lambda: listings.come_closest([Puzzle((2, 4), 7), Puzzle((2, 4), 8)], CLASSIC, ""),
            "1 exact",
        ),
        (lambda: listings.rate_puzzles(3, ""), "3 puzzles"),
        (lambda: catalogue.generate_puzzles(20, ""), "20 puzzles"),
        (lambda: catalogue.check_file(20, ""), "10 correct"),
        (lambda: catalogue.solve_file(20, "sumgolf solve, 1 job"), " solved"),
        (lambda: catalogue.start_up("sumgolf solve 3 3 8 8"), "8/(3-8/3)"),
    ],
    ids=["solutions", "closest", "difficulty", "generate", "check", "solve", "start-up"],
)
def test_the_other_work_is_verified(measure, answer):
    measured = measure()
    assert measured.valid
    assert measured.answer.endswith(answer)


def test_every_listed_source_exists():
    for record in ENGINES.values():
        for source in (*record.sources, *record.triangle_sources):
            assert report._tokens(source) > 0, source


def test_the_command_writes_a_page_and_two_plots(cli, need, tmp_path):
    need("swipl")
    arguments = ["--workload", "hard-5", "--engines", "python,prolog", "--out", tmp_path / "é"]
    result = cli("compare", "--json", *arguments)
    python, prolog = map(json.loads, result.out.splitlines())
    assert (result.code, python["outcome"], prolog["outcome"]) == (0, "verified", "verified")
    assert min(python["seconds"], python["peak_mb"], python["tokens"], prolog["inferences"]) > 0
    assert "| prolog |" in (tmp_path / "é/measurements.md").read_text(encoding="utf-8")
    assert [plot.read_bytes()[1:4] for plot in (tmp_path / "é").glob("*.png")] == [b"PNG"] * 2


def test_running_out_of_time_is_shown(cli):
    result = cli("compare", "--workload", "hard-9", "--engines", "reference", "--time-limit", 0.5)
    assert (result.code, "out of time: more than 0.5 s" in result.out) == (0, True)


@pytest.mark.slow
@pytest.mark.skipif(not native.AVAILABLE, reason="the C kernel is not built")
def test_the_quick_run_finds_no_fault(cli, need):
    need("swipl", "gcc")
    result = cli("compare", "--quick", "--json")
    rows = list(map(json.loads, result.out.splitlines()))
    assert result.code == 0
    assert {"hands", "hard-8", "clock", "triangle"} <= {row["workload"] for row in rows}


@pytest.mark.parametrize("contender", ["rewards.verl()", "JSON Lines", "Parquet"])
def test_grading_is_verified(contender):
    if contender == "Parquet":
        pytest.importorskip("pyarrow")
    measured = (grading.reward if "verl" in contender else grading.check_outputs)(12, contender)
    assert (measured.valid, measured.answer) == (True, "6 correct")


def test_a_system_that_is_not_installed_is_left_out(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    monkeypatch.setattr(run, "run_trial", lambda work, name, _: Result(work, name, "skipped"))
    result = cli("compare", "--workload", "hard-4", "--json")
    assert (result.code, "z3" in result.out, "z3" in result.err) == (0, False, True)
    assert cli("compare", "--workload", "hard-4", "--engines", "z3").code == 3


def test_a_system_that_is_named_takes_any_puzzles(cli, monkeypatch, need):
    need("gprolog")
    monkeypatch.setattr(run, "run_trial", lambda work, name, _: Result(work, name, "skipped"))
    chosen = ("--workload", "clock", "--workload", "triangle", "--workload", "hard-[48]")
    rows = map(
        json.loads, cli("compare", *chosen, "--engines", "gprolog", "--json").out.splitlines()
    )
    assert [row["workload"] for row in rows] == ["hard-4", "hard-8", "clock", "triangle"]
