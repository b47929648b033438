import json

import pytest

from sumgolf import check

UNSOLVABLE = ["16:48", "17:49", "17:59", "18:46", "19:47", "19:57"]


@pytest.mark.parametrize("engine", ["auto", "prolog"])
def test_the_displays_without_a_solution(cli, need, engine):
    need(*["swipl"] * (engine == "prolog"))
    assert cli("clock", "--unsolvable", "-e", engine).out.split() == UNSOLVABLE
    strict = cli("clock", "--unsolvable", "-e", engine, "--rules", "clock-strict")
    assert (strict.code, len(strict.out.split())) == (0, 887)


@pytest.mark.parametrize("time", ["9:05", "09:05", "0905", "905"])
def test_spellings_of_one_display(cli, time):
    record = json.loads(cli("clock", time, "--json").out)
    assert record["time"] == "09:05"
    assert check(record["expression"], [0, 9, 0, 5], 0, "clock")


def test_no_solution_is_null(cli):
    assert json.loads(cli("clock", "16:48", "--json").out)["expression"] is None


@pytest.mark.parametrize(
    ("time", "cause"), [("24:00", "00 to 23"), ("12:60", "00 to 59"), ("9:5", "HH:MM")]
)
def test_bad_displays(cli, time, cause):
    result = cli("clock", time)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_the_map_has_an_hour_a_row(cli):
    rows = [row[3:] for row in cli("clock", "--map").out.splitlines()[1:25]]
    assert {len(row) for row in rows} == {60}
    marked = [f"{h}:{m}" for h, row in enumerate(rows) for m, mark in enumerate(row) if mark == "#"]
    assert marked == UNSOLVABLE


def test_a_golf_entry_as_the_engine(cli):
    result = cli("clock", "12:34", "16:48", "--engine", "golf/clock/short.py", "--unsolvable")
    assert (result.code, result.out) == (0, "16:48\n")


def test_a_crash_is_told_once_and_is_the_reason_in_json(cli, need, tmp_path):
    need("bwrap")
    (tmp_path / "crash.py").write_text("1/0\n")
    result = cli("clock", "12:34", "12:35", "--json", "--engine", tmp_path / "crash.py")
    first, second = map(json.loads, result.out.splitlines())
    assert (result.code, first["status"], first["reason"]) == (3, "unknown", second["reason"])
    assert result.err == f"sumgolf: 12:34: {first['reason']}\n"
