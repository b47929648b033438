from functools import cache

import pytest

from sumgolf_harness.judge.holes import hole_batches, load_hole
from sumgolf_harness.judge.program import Program


@pytest.fixture
def run_entry(tools, tmp_path):
    """`run_entry("print(1)")` compiles and runs some source, and returns the Run."""

    def run_entry(source, suffix=".py", stdin="", **options):
        path = tmp_path / f"sample{suffix}"
        path.write_text(source)
        with Program(path) as program:
            return program.run(stdin, **options)

    return run_entry


@pytest.fixture(scope="session")
def tools(need):
    need("bwrap", "gcc", "swipl")


@pytest.fixture(scope="session")
def batches():
    """`hole_batches`, drawn once for all the tests."""
    return cache(hole_batches)


@pytest.fixture
def own_hole(tmp_path_factory):
    """`own_hole("[puzzles]", {"name": "text"})` writes a hole's folder, and loads it."""

    def own_hole(settings, files=None):
        folder = tmp_path_factory.mktemp("hole")
        usual = {"hole.toml": f"format = 1\n{settings}\n", "README.md": "A task.\n"}
        for name, text in (usual | (files or {})).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        return load_hole(folder)

    return own_hole
