"""The relation against the library, through `sumgolf prolog`."""

import subprocess
import sys
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

import sumgolf


@pytest.fixture
def prolog(need, tmp_path):
    need("swipl")

    def prolog(*arguments, stdin=""):
        command = [sys.executable, "-m", "sumgolf_harness", "prolog", *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=tmp_path)
        assert (done.returncode, done.stderr.strip()) == (0, "")
        return done.stdout

    return prolog


def test_finds_the_missing_cards(prolog):
    goal = "setof(X, E^(X in 1..13, numbers_expression_value([2,5,6,X], E, 17)), Xs), print(Xs)"
    cards = [card for card in range(1, 14) if sumgolf.solve([2, 5, 6, card], 17)]
    assert prolog("-g", goal, "-t", "halt") == str(cards).replace(" ", "")


def test_accepts_whatever_solve_prints(prolog):
    hands = [list(hand) for hand in combinations_with_replacement(range(1, 14), 4)]
    found = [f"{hand}-({answer})" for hand in hands if (answer := sumgolf.solve(hand, 24))]
    goal = "read(All), include([H-E]>>numbers_expression_value(H, E, 24), All, Right)"
    goal += ", length(Right, N), print(N)"
    assert prolog("-g", goal, "-t", "halt", stdin=f"[{','.join(found)}].\n").endswith("1362")


def test_every_relation_is_loaded(prolog):
    goals = "solution(classic,[2,3],6,_)", "naive_solution(classic,[2,3],6,_)", "clock_time(_,_)"
    queries = f"once(({','.join(goals)}, triangle(sides(3,3,3),1,_))), X is 6*7.\n"
    assert "X = 42" in prolog(stdin=queries)


def test_the_path(cli):
    assert Path(cli("prolog", "--path").out.strip(), "relation.pl").is_file()


def test_without_swi_prolog(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = cli("prolog")
    assert (result.code, "install SWI-Prolog" in result.err) == (3, True)
