import re
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sumgolf.game.puzzle import make_puzzle
from sumgolf_harness.formats.writing import contest_text

CLEAN = "4\n2 5 6 6\n17\n2\n-3 5\n5/2\n"
PUZZLES = [((2, 5, 6, 6), 17), ((-3, 5), Fraction(5, 2))]
SAVED = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-le"),
    "UTF-16, big-endian": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "a comment in Latin-1": ("# été\n" + CLEAN).encode("latin-1"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n"),
    "comments": "#\n# numbers, target\n" * 20 + CLEAN.replace("\n", " # 1 2\n"),
    "comments with cells": "#\tname: a\n#;b\n#|c\n#1, first\n" + CLEAN,
    "stray spaces": " " + CLEAN.replace(" ", " \u00a0").replace("\n", " \n "),
    "tabs": CLEAN.replace(" ", "\t"),
    "commas": CLEAN.replace(" ", ", "),
    "semicolons": CLEAN.replace(" ", ";"),
    "from a spreadsheet": "4,,,\n2,5,6,6\n17,,,\n,,,\n2,,,\n-3,5,,\n2.5,,,\n",
    "plus signs": "+4\n+2 +5 6 6\n+17\n2\n-3 +5\n+2.5\n",
    "Unicode minus": CLEAN.replace("-", "−"),
    "no last newline": CLEAN.rstrip(),
    "closing zero": CLEAN + "0\n\n# the end\n",
    "DOS end mark": CLEAN + "\x1a",
}
FAULTS = {
    "too few numbers": ("4\n1 2 3\n24\n", ":8: the count is 4, but this line has 3 numbers"),
    "too many numbers": ("1\n1 2\n24\n", ":8: the count is 1, but this line has 2 numbers"),
    "cut off": ("4\n", ":7: .*cut off before its numbers"),
    "no target": ("2\n1 2\n", ":8: .*starts on line 7 is cut off before its target"),
    "word": ("2\n1 two\n3\n", ":8: 'two' is not a number"),
    "card": ("2\n1 K\n3\n", ":8: 'K' is not a number"),
    "decimal": ("2\n1 2.5\n3\n", ":8: '2.5' is not an integer"),
    "thousands": ("2\n1,000\n3\n", ":8: .*thousands"),
    "underscore": ("2\n1 2_5\n3\n", ":8: '2_5' is not a number"),
    "superscript": ("2\n1 5²\n3\n", ":8: '5²' is not a number"),
    "two targets": ("2\n1 2\n3 4\n", ":9: the target must be one"),
    "zero denominator": ("2\n1 2\n3/0\n", ":9: .*divides by zero"),
    "negative count": ("-1\n", ":7: .*negative"),
    "word for a count": ("four\n", ":7: expected the count"),
    "more after the closing zero": ("0\n4\n", ":8: .*closing 0 of line 7"),
    "65 numbers": ("65\n", ":7: .*limit is 64 numbers"),
    "101 digits": (f"1\n{'1' * 101}\n1\n", ":8: .*limit is 100 digits"),
    "long line": (f"1\n{' ' * 2**20}1\n1\n", ":8: .*limit is 1 MB"),
    "NUL": ("1\n\0\n", ":8: .*not a text file"),
}


@pytest.mark.parametrize("name", ["a.in", "a.txt", "a.csv"])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_puzzles(read, name, content):
    assert read(name, content) == PUZZLES
    assert read.notes == []


@pytest.mark.parametrize(("tail", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_placed_and_follows_the_instances_before_it(read, tail, message):
    *before, error = read("a.in", CLEAN + tail)
    assert before == PUZZLES
    assert re.match(f"fatal a.in{message}", error), error


@pytest.mark.parametrize("total", [1, 2, 4, 100])
def test_a_leading_number_of_instances_is_named(read, total):
    (error,) = read("a.txt", f"{total}\n{CLEAN}")
    assert "line 1 is the number of instances" in error


@pytest.mark.parametrize("start", ["four\n2 5 6 6\n17\n", "2 5 6 6\n17\n"])
def test_a_broken_start_is_not_taken_for_a_list_of_hands(read, start):
    (error,) = read("a.txt", start + CLEAN)
    assert error.startswith("fatal a.txt:1: expected the count")


def test_lines_survive_the_edges_of_chunks(read):
    assert read("a.in", (CLEAN.replace("\n", "\r\n") * 5000).encode("utf-16")) == PUZZLES * 5000


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.lists(st.integers(), min_size=1), st.fractions(max_denominator=99))))
def test_what_is_written_reads_back(read, pairs):
    puzzles = [make_puzzle(*pair) for pair in pairs]
    assert read("a", contest_text(puzzles)) == puzzles
