"""Every bundled entry is accepted, and no record gets worse."""

import pytest

from sumgolf_harness.judge.entries import bundled_entries, entry_name
from sumgolf_harness.judge.holes import hole_batches
from sumgolf_harness.judge.judging import judge
from sumgolf_harness.judge.program import count_entry

RECORDS = {  # tokens, score
    "golf/clock/short.pl": (98, 107),
    "golf/clock/short.py": (75, 94),
    "golf/contest/short.c": (233, 254),
    "golf/contest/short.pl": (100, 109),
    "golf/contest/short.py": (128, 154),
    "golf/triangle/short.pl": (76, 80),
    "golf/triangle/short.py": (65, 65),
}

ENTRIES = {entry_name(path): path for path in bundled_entries()}


@pytest.mark.parametrize("name", RECORDS)
def test_the_record_stands(name):
    count = count_entry(ENTRIES[name])
    tokens, score = RECORDS[name]
    assert count.tokens <= tokens
    assert count.score <= score


@pytest.mark.slow
@pytest.mark.parametrize("name", ENTRIES)
def test_the_entry_is_accepted(tools, name):
    judgement = judge(ENTRIES[name], hole_batches(ENTRIES[name].parent.name, seed=1))
    assert judgement.verdict == "AC", judgement


@pytest.mark.parametrize("name", ENTRIES)
def test_the_leaderboard_in_the_readme_is_current(root, name):
    count = count_entry(ENTRIES[name])
    assert f"[{count.tokens} ({count.score})]({name})" in (root / "README.md").read_text("utf-8")
