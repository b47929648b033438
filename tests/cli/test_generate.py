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
        assert list(row) == ["numbers", "target", "expression", "difficulty", "rules", "format"]
        assert (row["rules"], row["format"]) == (rules, 1)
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


@pytest.mark.parametrize("name", ["a.in", "a.csv", "a.jsonl", "a.parquet"])
@pytest.mark.parametrize("game", ["--size 3-4", "--cards -5-5 --size 3 --target -5/2"])
def test_each_format_reads_back(cli, tmp_path, name, game):
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
    options = f"-n 10 --seed 1 --unsolvable 20% --shuffle {game}".split()
    assert cli("generate", *options, "--out", tmp_path / name)[:2] == (0, "")
    printed = cli("solve", "--json", stdin=cli("generate", *options).out).out
    assert cli("solve", "--json", tmp_path / name).out == printed
    assert printed.count("impossible") == 2
    if name != "a.in":
        assert cli("check", tmp_path / name) == (0, "correct\n" * 10, "10 checked: 10 correct\n")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize("rules", ["--rules countdown", "--use any --steps integer"])
@pytest.mark.parametrize("command", ["solve", "check"])
def test_rows_under_other_rules_are_mentioned(cli, tmp_path, name, rules, command):
    cli("generate", "-n", 2, "--seed", 1, *rules.split(), "--out", tmp_path / name)
    assert cli(command, tmp_path / name).err.count("but are taken under classic") == 1
    assert "taken under" not in cli(command, tmp_path / name, *rules.split()).err


def test_rows_of_a_later_format_are_refused(cli):
    outcome = cli("check", stdin='{"nums": [24], "text": "24", "rules": "classic", "format": 2}')
    assert (outcome.code, "has format 2" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out a.xls", "extension picks"),
        ("--out absent/a.csv", "no such folder"),
        ("--out a.csv --json", "different formats"),
        ("--size 4-3", "not a size"),
        ("--unsolvable 10", "from 0 to 1"),
        ("--unsolvable some", "not a share"),
    ],
)
def test_bad_options(cli, options, cause):
    outcome = cli("generate", *options.split())
    assert (outcome.code, outcome.out, cause in outcome.err) == (2, "", True)


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_a_full_disk_names_the_file(cli, tmp_path, name):
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
    (tmp_path / name).symlink_to("/dev/full")
    outcome = cli("generate", "--seed", 1, "--out", tmp_path / name)
    assert (outcome.code, f"No space left on device: '{tmp_path / name}'" in outcome.err) == (
        3,
        True,
    )
