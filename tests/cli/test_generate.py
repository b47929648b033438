import json

import pytest

from sumgolf import check, difficulty

FIRST, SECOND, THIRD = "4\n2 6 12 12\n24\n", "4\n4 4 6 13\n24\n", "4\n3 3 8 10\n24\n"


def test_it_prints_a_contest_file(cli):
    assert cli("generate", "--count", 2, "--seed", 1) == (0, FIRST + SECOND, "")


def test_the_printed_seed_repeats_the_set(cli):
    first = cli("generate")
    assert cli("generate", "--seed", first.err.split()[-1]).out == first.out
    assert first.out.count("\n") == 30


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        pytest.param([], "classic", id="24"),
        pytest.param(["--cards", "countdown"], "countdown", id="Countdown"),
        pytest.param(["--target", "2.5", "--size", 3, "--difficulty", "hard"], "classic", id="5/2"),
    ],
)
def test_json_has_a_solution_and_the_difficulty(cli, options, rules):
    lines = cli("generate", "-n", 3, "--seed", 1, "--json", *options).out.splitlines()
    assert len(lines) == 3
    for row in map(json.loads, lines):
        assert list(row) == ["numbers", "target", "expression", "difficulty"]
        assert check(row["expression"], row["numbers"], row["target"], rules)
        assert row["difficulty"] == difficulty(row["numbers"], row["target"], rules)


def test_a_large_hand_is_not_rated(cli):
    row = json.loads(cli("generate", "-n", 1, "--seed", 1, "--size", 7, "--json").out)
    assert row["difficulty"] is None
    assert check(row["expression"], row["numbers"], 24)


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        pytest.param("test.in", "4\n12 6 2 12\n24\n", [], id="contest file"),
        pytest.param("test.csv", "Rank,Puzzles\n1,12 12 6 2\n", [], id="CSV"),
        pytest.param("test.jsonl", '{"nums": [6, 2, 12, 12], "target": 24}\n', [], id="JSON"),
        pytest.param("test.txt", "Q Q 2 6\n", [], id="cards"),
        pytest.param("test.txt", "2 6 12 12 24\n", ["--target-last"], id="target last"),
        pytest.param(
            "test.csv",
            "a,b\n24,2 6 12 12\n",
            ["--numbers-field", "b", "--target-field", "a"],
            id="named columns",
        ),
    ],
)
def test_exclude_reads_every_format_and_repeats(cli, tmp_path, name, text, options):
    (tmp_path / name).write_text(text)
    exclude = "--exclude", tmp_path / name, "--exclude", "-"
    stdin = text.replace("2 6 12 12", "4 4 6 13") if options else SECOND
    assert cli("generate", "-n", 1, "--seed", 1, *exclude, *options, stdin=stdin)[:2] == (0, THIRD)


def test_hands_without_a_target_are_excluded_for_the_target_asked_for(cli):
    game = "--cards", "5,6", "--size", 2, "--target", 30
    outcome = cli("generate", "-n", 1, *game, "--exclude", "-", stdin="6 5\n")
    assert outcome.code == 2
    assert "no solvable puzzles of this kind besides those excluded" in outcome.err


def test_a_file_that_excludes_nothing_is_pointed_out(cli):
    outcome = cli("generate", "-n", 1, "--seed", 1, "--exclude", "-", stdin="2\n1 2\n3\n")
    assert outcome[:2] == (0, FIRST)
    assert "excludes nothing" in outcome.err


@pytest.mark.parametrize(
    ("options", "stdin", "message"),
    [
        pytest.param(["--count", 1363], "", "only 1362 solvable puzzles", id="too many"),
        pytest.param(["--count", -1], "", "--count", id="negative count"),
        pytest.param(["--exclude", "no-such-file"], "", "no-such-file", id="missing file"),
        pytest.param(["--exclude", "-"], "1 2 3 4\n1 2 x 4\n", ":2: ", id="bad row"),
    ],
)
def test_bad_input_gives_no_puzzles(cli, options, stdin, message):
    outcome = cli("generate", *options, stdin=stdin)
    assert outcome[:2] == (2, "")
    assert message in outcome.err
