"""Which tests run, and which may be skipped."""

import os
import re
import shutil
import subprocess
import sys

import pytest

SKIPS = """
import pytest
def test_data(shared_data): pass
def test_program(need): need("no-such-program")
def test_package(): pytest.importorskip("no_such_package")
@pytest.mark.skipif(True, reason="this Python lacks wings")
def test_feature(): pass
"""
MARKS = """
import pytest
def test_quick(): pass
@pytest.mark.slow
def test_slow(): pass
@pytest.mark.slow
@pytest.mark.exhaustive
def test_both(): pass
@pytest.mark.exhaustive
def test_exhaustive(): pass
"""


@pytest.fixture
def outcomes(root, tmp_path):
    def outcomes(source, *arguments, ci=""):
        tests = tmp_path / "checkout" / "tests"
        tests.mkdir(parents=True)
        shutil.copy(root / "pyproject.toml", tests.parent)
        shutil.copy(root / "tests" / "conftest.py", tests)
        (tests / "test_it.py").write_text(source)
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-v", *arguments],
            cwd=tests.parent,
            env={**os.environ, "CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            capture_output=True,
            text=True,
        )
        return dict(re.findall(r"::test_(\w+) ([A-Z]+)", done.stdout))

    return outcomes


@pytest.mark.parametrize(("ci", "missing"), [("", "SKIPPED"), ("true", "FAILED")])
def test_ci_skips_only_for_want_of_data_or_a_newer_python(outcomes, ci, missing):
    expected = {"data": "SKIPPED", "feature": "SKIPPED", "program": missing, "package": missing}
    assert outcomes(SKIPS, ci=ci) == expected


@pytest.mark.parametrize(
    ("arguments", "run"),
    [([], {"quick"}), (["-m", "slow"], {"slow"}), (["-m", "exhaustive"], {"both", "exhaustive"})],
)
def test_exhaustive_tests_run_only_by_name(outcomes, arguments, run):
    assert outcomes(MARKS, *arguments) == dict.fromkeys(run, "PASSED")
