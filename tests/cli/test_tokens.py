import json

import pytest


@pytest.fixture(autouse=True)
def sources(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.py").write_text("zork = 'ab\\n'  # é\n", "utf-8")
    (tmp_path / "b.pl").write_text("a(10).\n")
    (tmp_path / "broken.c").write_text("int a;\n/* never closed\n")
    (tmp_path / "notes.txt").write_text("a.")


def test_table(cli):
    assert cli("tokens", "a.py", "b.pl") == (
        0,
        "file  language  tokens  score  bytes\n"
        "a.py  python         4     10     20\n"
        "b.pl  prolog         5      6      7\n",
        "",
    )


def test_json(cli):
    row = {"file": "b.pl", "language": "prolog", "tokens": 5, "score": 6, "bytes": 7}
    assert json.loads(cli("tokens", "--json", "b.pl").out) == row
    listed = json.loads(cli("tokens", "--json", "--list", "b.pl").out)["list"]
    assert listed[2] == {"line": 1, "kind": "number", "cost": 2, "text": "10"}


def test_list(cli):
    assert cli("tokens", "--list", "a.py").out.splitlines()[:5] == [
        "line  kind     cost  text",
        "   1  name        4  zork",
        "   1  symbol      1  =",
        "   1  string      4  'ab\\n'",
        "   1  newline     1  \\n",
    ]


@pytest.mark.parametrize(
    ("arguments", "language", "tokens"),
    [
        ([], "python", 3),
        (["-", "--language", "c"], "c", 2),
        (["notes.txt", "--language", "prolog"], "prolog", 2),
    ],
)
def test_stdin_and_language(cli, arguments, language, tokens):
    row = json.loads(cli("tokens", "--json", *arguments, stdin="a;").out)
    assert (row["language"], row["tokens"]) == (language, tokens)


def test_a_bundled_entry_is_found_from_any_folder(cli):
    assert json.loads(cli("tokens", "--json", "golf/contest/short.c").out)["language"] == "c"


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("missing.py", "missing.py: no such file"),
        (".", ".: this is a folder"),
        ("notes.txt", "notes.txt: the extension names no language"),
        ("broken.c", "broken.c:2: a comment is never closed"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_counted(cli, file, message):
    code, out, err = cli("tokens", file, "b.pl")
    assert code == 2
    assert err.startswith(message)
    assert "b.pl" in out
