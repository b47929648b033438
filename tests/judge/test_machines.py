"""The judge on machines that are set up in other ways."""

import os
import shutil
from pathlib import Path

import pytest

from sumgolf_harness.judge.program import Program
from sumgolf_harness.languages.registry import Language, using_languages

NOTHING = {
    "gcc": (".c", "main() { return 0; }"),
    "swipl": (".pl", ":- true."),
    "node": (".js", "0"),
}


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.mark.parametrize("program", NOTHING)
def test_a_shim_is_seen_through(need, run_entry, tmp_path, monkeypatch, program):
    need(program)
    shims = tmp_path / "shims"
    script(shims / program, f'PATH={os.environ["PATH"]!r} exec {shutil.which(program)} "$@"')
    (shims / "bwrap").symlink_to(shutil.which("bwrap"))
    monkeypatch.setenv("PATH", str(shims))
    suffix, source = NOTHING[program]
    assert run_entry(source, suffix).fault is None


def test_a_link_to_ccache_is_seen_through(run_entry, tmp_path, monkeypatch):
    """Like ccache, the stand-in runs the compiler whose name it was called by."""
    folder = Path(shutil.which("gcc")).parent
    script(tmp_path / "ccache", f'exec {folder}/"${{0##*/}}" "$@"')
    (tmp_path / "gcc").symlink_to("ccache")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert run_entry("main() { return 0; }", ".c").fault is None


@pytest.mark.parametrize(
    ("program", "prefix"),
    [
        ("var/lib/ci/.toy/1.0/bin/toy", "var/lib/ci/.toy/1.0"),
        ("var/lib/toy-ci/bin/toy", "var/lib/toy-ci"),
        ("var/lib/ci/.local/lib/toy/bin/x86_64-linux/toy", "var/lib/ci/.local"),
    ],
)
def test_only_the_languages_own_folders_are_mounted(tools, tmp_path, program, prefix):
    program, prefix = tmp_path / program, tmp_path / prefix
    own = [prefix / "lib/toy/library", prefix / "lib/libtoy.so.1"]
    private = [tmp_path / "var/lib/ci/notes", prefix / "notes", prefix / "lib/notes"]
    for path in program, *own, *private:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    shutil.copy("/bin/sh", program)
    entry = tmp_path / "entry.toy"
    entry.write_text("while read -r path; do test -e $path && echo $path; done; exit 0")
    toy = Language("toy", (".toy",), None, ("toy*",), (str(program), "entry.toy"))
    with using_languages([toy]), Program(entry) as built:
        seen = built.run("".join(f"{path}\n" for path in (*own, *private))).output
    assert seen.split() == list(map(str, own))
