"""The command as a process: pipes, signals, and a machine without Prolog."""

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from sumgolf_harness.cli.group import COMMANDS

SUMGOLF = [sys.executable, "-m", "sumgolf_harness"]
HARD = "10\n3 7 11 19 23 41 53 67 79 97\n1231140317\n"


def start(*arguments, **options):
    return subprocess.Popen(
        [*SUMGOLF, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, **options
    )


def say(process, text):
    process.stdin.write(text)
    process.stdin.flush()
    return process.stdout.readline()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(cli, command):
    assert f"  sumgolf {command}" in cli(command, "--help").out


@pytest.mark.parametrize(
    ("available", "words"),
    [(True, "with the native C kernel"), (False, "pure Python, no C kernel")],
)
def test_version_names_the_kernel(cli, monkeypatch, available, words):
    monkeypatch.setattr("sumgolf.solvers.native.AVAILABLE", available)
    assert cli("--version").out.endswith(f" ({words})\n")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param("2\n9 2\n7\n", "2\n8 1\n7\n", id="contest"),
        pytest.param("2\r9 2\r7\r", "2\r8 1\r7\r", id="CR"),
        pytest.param("n1,n2,target,x,y,z,w\n9,2,7,p,q,r,s\n", "8,1,7,p,q,r,s\n", id="wordy csv"),
        pytest.param("numbers,target\n9 2,7\n", "8 1,7\n", id="csv"),
        pytest.param(
            '{"nums": [9, 2], "target": 7}\n', '{"nums": [8, 1], "target": 7}\n', id="json"
        ),
    ],
)
def test_each_instance_is_answered_as_it_arrives(first, second):
    with start("solve") as process:
        assert [say(process, first), say(process, second)] == ["9-2\n", "8-1\n"]


@pytest.mark.parametrize("engine", ["auto", "python", "prolog"])
def test_ctrl_c_ends_a_search_quietly(need, engine):
    need(*["swipl"] * (engine == "prolog"))

    def like_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("solve", "-e", engine, process_group=0, preexec_fn=like_a_terminal) as process:
        assert say(process, "1\n7\n7\n" + HARD) == "7\n"
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate() == ("", "sumgolf: interrupted\n")
        assert process.returncode == 130


def test_a_closed_pipe_ends_quietly():
    with start("solve") as process:
        process.stdout.close()
        process.stdin.write("1\n7\n7\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.parametrize(
    ("redirection", "code", "out"),
    [(">&-", 3, ""), ("2>&-", 0, "8/(3-8/3)\n"), ("2</dev/null", 0, "8/(3-8/3)\n")],
    ids=["no stdout", "no stderr", "stderr cannot be written"],
)
def test_missing_streams(redirection, code, out):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *SUMGOLF, "solve"]
    done = subprocess.run(command, input="3 3 8 8\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (code, out)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["solve", "crosscheck", "check", "tokens"])
def test_a_closed_stdin_is_bad_input(name):
    engines = ["--engines", "python,reference"] * (name == "crosscheck")
    command = ["sh", "-c", '"$@" <&-', "sh", *SUMGOLF, name, *engines]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "standard input is closed" in done.stderr) == (2, True)


def test_a_terminated_command_tidies_up(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with start("solve", "--engine", "golf/contest/short.py", env=environment) as process:
        assert say(process, "1\n7\n7\n") == "7\n"
        assert any(tmp_path.iterdir())
        process.terminate()
        assert (process.wait(), list(tmp_path.iterdir())) == (143, [])


def test_without_prolog_python_works_and_prolog_says_how_to_install(tmp_path):
    environment = {**os.environ, "PATH": str(tmp_path)}
    with start("solve", "3", "3", "8", "8", env=environment) as process:
        assert process.communicate() == ("8/(3-8/3)\n", "")
    with start("solve", "1", "--engine", "prolog", env=environment) as process:
        out, err = process.communicate()
    assert (process.returncode, out, err.count("\n")) == (3, "", 1)
    assert "apt install swi-prolog-nox" in err
