import json
import sys

import pytest

SOLVE = [sys.executable, "-m", "sumgolf_harness", "solve"]


@pytest.fixture
def conform(cli):
    def conform(*arguments):
        code, out, _ = cli("conform", "--json", *arguments)
        return code, [json.loads(line) for line in out.splitlines()]

    return conform


def test_groups_are_chosen_by_name(conform):
    code, rows = conform("--group", "zeros,big", "--group", "zeros", "--", *SOLVE)
    assert code == 0
    assert [(row["group"], row["failed"]) for row in rows] == [("zeros", 0), ("big", 0)]
    assert all(row["passed"] > 0 for row in rows)


def test_every_group_runs_by_default(conform):
    code, rows = conform("--", "true")
    names = ["basics", "fractions", "zeros", "impossible", "hands", "negative", "big", "six"]
    assert (code, [row["group"] for row in rows]) == (1, names)
    assert (rows[4]["passed"], rows[4]["failed"]) == (0, 1820)


def test_the_first_failure_is_ready_to_paste(cli):
    code, out, _ = cli("conform", "--group", "basics", "--", "printf", "3+2\\nimpossible\\n")
    _, *instance, printed, why, _ = out.splitlines()
    assert (code, instance, printed) == (1, ["2", "2 3", "6"], "  printed: impossible")
    assert why in ("  why: 2*3 makes 6", "  why: 3*2 makes 6")


ALL = "yes impossible | head -11"
SCRIPTS = {
    "right": (ALL, 0, None),
    "unknown": ("yes unknown | head -11", 11, "unknown is not an answer"),
    "too few lines": ("echo impossible", 10, "too few lines"),
    "too many lines": (f"{ALL}; echo done", 1, "more output follows the last answer: done"),
    "a crash": ("echo impossible; echo oops >&2; exit 7", 10, "exited with code 7 (oops)"),
    "a panic": ("printf 'panicked at a.rs:1:\\nwhy\\nnote: more' >&2; exit 101", 11, "101 (why)"),
    "a late crash": (f"{ALL}; exit 7", 1, "after the last answer it exited with code 7"),
    "endless": ("yes", 11, "'y' has no place"),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_how_a_program_can_fail(conform, name):
    script, failed, reason = SCRIPTS[name]
    code, [row] = conform("--group", "impossible", "--", "sh", "-c", script)
    assert (code, row["passed"], row["failed"]) == (int(failed > 0), 11 - failed, failed)
    assert reason in row["failure"]["reason"] if reason else row["failure"] is None


def test_the_time_limit_is_by_the_clock(conform):
    code, [row] = conform("--group", "six", "--time-limit", 0.1, "--", "sleep", 60)
    assert (code, row["failure"]["reason"]) == (1, "no answer: it did not finish in 0.1 s")


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "Missing argument"),
        (["--group", "nine", "--", "true"], 2, "no group is named 'nine'"),
        (["--", __file__], 3, "put its interpreter before it"),
        (["--", "./no-such-solver"], 3, "./no-such-solver was not found"),
    ],
)
def test_usage(cli, arguments, code, message):
    outcome = cli("conform", *arguments)
    assert outcome.code == code
    assert message in outcome.err


def test_a_solver_may_log_as_much_as_it_likes(conform):
    noisy = ["sh", "-c", 'head -c 2000000 /dev/zero >&2; exec "$@"', "sh", *SOLVE]
    assert conform("--group", "basics", "--", *noisy)[0] == 0


def test_a_script_that_cannot_be_started(cli, tmp_path):
    script = tmp_path / "solver"
    script.write_text("echo impossible\n")
    script.chmod(0o755)
    code, _, err = cli("conform", "--", script)
    assert (code, "needs a #! line" in err) == (3, True)


@pytest.mark.parametrize(
    "rules",
    [
        "--rules countdown",
        "--rules clock-strict",
        "--operators +-*",
        "--order given --join",
        "--unary neg --unary-run 1 --operators +*",
    ],
)
def test_every_rule_is_tested(conform, rules):
    groups = "--group", "zeros,fractions", *rules.split()
    assert conform(*groups, "--engine", "auto")[0] == 0
    code, rows = conform(*groups, "--engine", "py:sumgolf:solve")  # under the classic rules
    assert (code, any(row["passed"] for row in rows)) == (1, True)


def test_a_classic_solver_fails_under_other_rules(conform, root):
    solver = f"py:{root}/examples/solvers/pairs.py:solve"
    code, [row] = conform("--group", "negative", "--rules", "countdown", "--engine", solver)
    assert (code, len(row["smallest"]["numbers"])) == (1, 1)


def test_a_yes_or_no_solver_in_a_layout_of_its_own(conform):
    script = '"$@" --layout "{target} : {numbers}" | sed "s/.*[0-9].*/YES/; s/imp.*/No/; s/^/#1: /"'
    described = "--layout", "{target} : {numbers}", "--answer-pattern", r"#\d: (.*)"
    program = "--group", "basics", "--", "sh", "-c", script, "sh", *SOLVE
    code, [row] = conform("--answers", "yes-no", *described, *program)
    assert (code, row["passed"]) == (0, 17)


def test_a_false_yes_is_shrunk(conform):
    code, [row] = conform(
        "--answers", "yes-no", "--group", "zeros", "--", "sed", "-n", "0~3s/.*/1/p"
    )
    assert (code, row["smallest"]) == (1, {"numbers": [0], "target": 1})


def test_nothing_tested_is_no_pass(conform, need):
    need("swipl")
    code, [row] = conform("--group", "six", "--engine", "prolog-naive")
    assert (code, row["passed"], row["skipped"]) == (3, 0, 7)
