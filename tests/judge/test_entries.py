"""Finding entries: their holes, their authors, and what is left out."""

from dataclasses import replace
from pathlib import Path

import pytest

from sumgolf import InputError
from sumgolf_harness.judge.entries import Entry, LeftOut, find_entries
from sumgolf_harness.languages.registry import C, using_languages

HOLES = ("contest", "clock")


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def found(given, *files, hole=None):
        for file in map(Path, files):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        return list(find_entries(Path(given), HOLES, hole))

    return found


@pytest.mark.parametrize(
    ("given", "file", "hole", "author"),
    [
        ("club", "club/team-a.py", None, "team-a"),
        ("club", "club/TEAM.PY", None, "TEAM"),
        ("club", "club/team-a.js", None, "team-a"),
        ("club", "club/clock/team-a.py", "clock", "team-a"),
        ("club", "club/clock/team-a/sol.py", "clock", "team-a"),
        ("club", "club/team-a/clock/old/sol.py", "clock", "team-a"),
        ("club/clock", "club/clock/team-a/sol.py", "clock", "team-a"),
        ("club/clock/team-a/sol.py", "club/clock/team-a/sol.py", "clock", "sol"),
        ("contest", "contest/clock/team-a/sol.py", "clock", "team-a"),
        ("club", "club/contest/clock/team-a.py", "clock", "team-a"),
    ],
)
def test_the_path_gives_the_hole_and_the_author(found, given, file, hole, author):
    assert found(given, file) == [Entry(Path(file), hole, author)]


@pytest.mark.parametrize(("hole", "authors"), [("clock", "bd"), ("mine", "ad")])
def test_asking_for_a_hole_passes_over_only_those_filed_under_another(found, hole, authors):
    files = "a.py", "clock/b/sol.py", "contest/c/sol.py", "d/sol.py"
    entries = found("contest", *(f"contest/{file}" for file in files), hole=hole)
    assert [(entry.hole, entry.author) for entry in entries] == [(hole, each) for each in authors]


def test_one_bundled_holes_entries_are_none_of_anothers(found):
    with pytest.raises(InputError, match="holds no entries for the clock hole"):
        found("golf/contest", hole="clock")


def test_every_extension_of_a_language_is_an_entry(found):
    cpp = replace(C, name="cpp", suffixes=(".cpp", ".cc"))
    with using_languages([cpp]):
        assert [entry.author for entry in found("club", "club/a.cc", "club/b.cjs")] == ["a", "b"]


def test_no_file_vanishes(found):
    Path("club").mkdir()
    Path("club/broken.py").symlink_to("nowhere")
    Path("club/loop").symlink_to(".")
    names = ["a.py", "b.cpp", "c.py.txt", "d", "_e.py", "f.h", ".git/g.py", "README.md"]
    everything = found("club", *(f"club/{name}" for name in names))
    left_out = {each.path.name for each in everything if isinstance(each, LeftOut)}
    assert left_out == {"b.cpp", "c.py.txt", "d", "_e.py", "f.h", "broken.py", "loop"}
    assert len(everything) == len(left_out) + 1


def test_a_holes_own_files_are_no_entries(found):
    files = "mine/hole.toml", "mine/hole.py", "mine/cases/1.in", "mine/a.py"
    assert [entry.author for entry in found("mine", *files)] == ["a"]
