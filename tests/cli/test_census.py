import json

import pytest


def test_the_default_is_the_game_of_24(cli):
    assert cli("census") == (0, "hands     1820\npuzzles   1820\nsolvable  1362 (74.84%)\n", "")


def test_json(cli):
    _, out, _ = cli("census", "--cards", "1-2", "--size", 2, "--target", "1-3", "--json")
    assert json.loads(out) == {"hands": 3, "puzzles": 9, "solvable": 6}


def test_countdown_tiles_bring_their_rules_and_targets(cli):
    _, out, _ = cli("census", "--cards", "countdown", "--size", 1, "--json")
    assert json.loads(out) == {"hands": 14, "puzzles": 14 * 900, "solvable": 1}


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("2-4 --by hand", ["numbers,puzzles,solvable", "1 1,3,1", "1 2,3,2", "2 2,3,1"]),
        ("2-4 --by target", ["target,hands,solvable", "2,3,2", "3,3,1", "4,3,1"]),
        ("-1/2 --by target", ["target,hands,solvable", "'-1/2,3,0"]),
        ("1/2 --by target --json", ['{"target": "1/2", "hands": 3, "solvable": 1}']),
    ],
)
def test_tables(cli, options, lines):
    code, out, _ = cli("census", "--cards", "1-2", "--size", 2, "--target", *options.split())
    assert (code, out.splitlines()) == (0, lines)


def test_processes_give_the_same_table_as_one_job(cli):
    command = "census", "--cards", "1-9", "--target", "1-150", "--by", "hand"
    assert cli(*command, "--jobs", 2) == cli(*command, "--jobs", 1)


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        ("--cards aces", 2, "--cards"),
        ("--target 9-1", 2, "--target"),
        ("--cards 1,1,2", 2, "cannot be dealt"),
        ("--cards countdown --memory-limit 1k", 3, "memory limit"),
    ],
)
def test_failures(cli, options, code, cause):
    outcome = cli("census", *options.split())
    assert (outcome.code, outcome.out) == (code, "")
    assert cause in outcome.err
