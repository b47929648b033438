import json
import os
import shutil
from pathlib import Path

import pytest

from sumgolf.limits import GB

SAMPLES = Path(__file__).parents[1] / "judge" / "samples"
GOOD, WRONG = SAMPLES / "AC/leaves_children.c", SAMPLES / "WA/always_impossible.py"


@pytest.fixture(autouse=True)
def elsewhere(need, tmp_path, monkeypatch):
    need("bwrap", "gcc", "swipl")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def judge(cli):
    def judge(*arguments):
        code, out, err = cli("judge", "--json", "--seed", 1, *arguments)
        return code, [json.loads(line) for line in out.splitlines()], err

    return judge


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """`programs("gcc", bwrap="exit 1")` leaves on PATH only gcc, and a script named bwrap."""

    def programs(*real, **scripts):
        folder = tmp_path / "tools" / "bin"
        folder.mkdir(parents=True)
        for name in real:
            (folder / name).symlink_to(shutil.which(name))
        for name, script in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(folder))

    return programs


def test_a_fresh_seed_is_printed(cli):
    code, out, err = cli("judge", "--json", "golf/clock/short.py")
    assert (code, f"--seed {json.loads(out)['seed']} " in err) == (0, True)


def test_the_bundled_entries_are_the_default(judge):
    code, rows, _ = judge("--hole", "clock")
    assert code == 0
    assert {"golf/clock/short.py", "golf/clock/short.pl"} <= {row["entry"] for row in rows}
    for row in rows:
        assert (row["hole"], row["verdict"], row["seed"]) == ("clock", "AC", 1)
        assert row["score"] >= row["tokens"] > 0
        assert row["seconds"] > 0


def test_a_rejection_shows_the_instance_the_output_and_the_cause(cli):
    Path("mine.py").write_text("print('1+1')")
    code, out, _ = cli("judge", "mine.py", "--seed", 1)
    heading, _, row, _, verdict, count, numbers, _, printed, why = out.splitlines()
    assert (code, heading) == (1, "contest hole, seed 1")
    assert row.split()[:6] == ["python", "-", "mine.py", "WA", "5", "7"]
    assert verdict == "mine.py: WA; the first failing instance is number 1:"
    assert int(count) == len(numbers.split())
    assert (printed, why[:7]) == ("  printed: 1+1", "  why: ")


def test_the_printed_seed_repeats_a_run(cli, judge):
    first = json.loads(cli("judge", "--json", WRONG).out)
    assert judge(WRONG, "--seed", first["seed"])[1][0]["failure"] == first["failure"]


def test_a_folder_gives_the_hole(judge):
    for folder in "all/clock", "all/.hidden", "all/other":
        Path(folder).mkdir(parents=True)
        shutil.copy(GOOD, f"{folder}/a é.c")
    code, rows, _ = judge("all", "all/clock/a é.c", "--time-limit", 5)
    assert code == 1
    assert [(row["entry"], row["hole"], row["rank"]) for row in rows] == [
        ("all/other/a é.c", "contest", None),
        ("all/clock/a é.c", "clock", 1),
    ]


def test_a_bom_and_crlf_are_forgiven(judge):
    Path("saved.c").write_bytes(b"\xef\xbb\xbf" + GOOD.read_bytes().replace(b"\n", b"\r\n"))
    assert judge("saved.c", "--hole", "clock")[0] == 0


@pytest.mark.parametrize(
    ("flag", "value", "verdict"), [("--output-limit", "0.1KB", "OLE"), ("--memory-limit", 1, "MLE")]
)
def test_flags_lower_the_limits(judge, flag, value, verdict):
    assert judge("golf/clock/short.py", flag, value)[1][0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.py"], "missing.py: no such file"),
        (["missing"], "missing: no such file"),
        (["huge.py"], "huge.py: too large; the limit is 1 MB"),
        (["notes.txt"], "notes.txt: the extension names no language"),
        (["empty"], "empty: the folder holds no entries"),
        (["--time-limit", 61], "a hole allows at most 60s"),
        (["--output-limit", 500], "a bare number is megabytes"),
        (["-"], "an entry must be a file"),
        (["--hole", "nine"], "'nine' is not one of"),
    ],
)
def test_bad_input(judge, arguments, message):
    Path("empty").mkdir()
    Path("notes.txt").touch()
    Path("huge.py").touch()
    os.truncate("huge.py", 4 * GB)
    code, rows, err = judge(*arguments)
    assert (code, rows) == (2, [])
    assert message in err


def test_bad_input_wins_and_the_rest_are_judged(judge):
    code, rows, _ = judge("missing.py", WRONG)
    assert (code, [row["verdict"] for row in rows]) == (2, ["WA"])


BROKEN = {"bwrap": "echo 'bwrap: no user namespaces' >&2; exit 1"}


@pytest.mark.parametrize("scripts", [{}, BROKEN], ids=["missing", "broken"])
def test_without_bubblewrap_only_trusted_entries_run(judge, programs, scripts):
    programs(**scripts)
    code, [row], _ = judge(WRONG)
    assert (code, row["verdict"]) == (3, "JE")
    assert "--no-sandbox" in row["reason"]
    assert judge(WRONG, "--no-sandbox")[1][0]["verdict"] == "WA"
    code, _, err = judge("golf/clock/short.py")
    assert code == 0
    assert "without a sandbox" in err


@pytest.mark.parametrize(
    ("entry", "scripts", "reason"),
    [
        (GOOD, {}, "gcc was not found"),
        (GOOD, {"gcc": "echo 'error: no cc1' >&2; exit 1"}, "no cc1"),
        (SAMPLES / "AC/initialization.pl", {"swipl": "exit 1"}, "even an empty prolog entry"),
    ],
)
def test_a_missing_or_broken_language_is_not_the_entrys_fault(
    judge, programs, entry, scripts, reason
):
    programs("bwrap", **scripts)
    code, [row], _ = judge(entry)
    assert (code, row["verdict"]) == (3, "JE")
    assert reason in row["reason"]
