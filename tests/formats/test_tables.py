import json
import re
from fractions import Fraction
from random import Random

import pytest

from sumgolf_harness.formats.writing import csv_line

CSV = "numbers,target\n3 3 8 8,24\n1 11 12 13,10\n"
OBJECTS = [{"nums": [3, 3, 8, 8], "target": 24}, {"nums": [1, 11, 12, 13], "target": 10}]
PUZZLES = [((3, 3, 8, 8), 24), ((1, 11, 12, 13), 10)]
TABLES = {
    "csv": CSV,
    "tsv": CSV.replace(",", "\t"),
    "semicolons": CSV.replace(",", ";"),
    "bars": CSV.replace(",", " | "),
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "title rows": "Puzzles,\nWeek 3 of 2026,\n,\n" + CSV,
    "a title that looks like a header": "Puzzles, week 3\n" + CSV,
    "empty rows": CSV.replace("\n", "\n,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CSV.splitlines()),
    "comments": "# made, once\n" + CSV + "# the end\n",
    "repeated header": CSV.replace("24\n", "24\nnumbers,target\n"),
    "UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "Windows-1252": "é,numbers,target\né,3 3 8 8,24\n€,1 11 12 13,10\n".encode("cp1252"),
    "other names": ' Target , "CARDS"\n24, "3,3,8,8"\n10, "A J q K"\n',
    "lists": 'input,nums,target\nhi,"[3, 3, 8, 8]",24.0\nho,"[1.0, 11, 12, 13]",10\n',
    "numbered rows": "#,hand,target\n#1,3 3 8 8,24\n#2,1 11 12 13,10\n",
    "a column a number": "puzzle,n1,n2,n3,n4,target\n1,3,3,8,8,24\n2,1,11,12,13,10\n",
    "lettered columns": "a,b,c,d,target\n3,3,8,8,24\n1,11,12,13,10\n",
    "a numbering column with a usual name": "Puzzle,Hand,Target\n1,3 3 8 8,24\n2,1 11 12 13,10\n",
    "a numbering column and letters": "Puzzle,A,B,C,D,Target\n1,3,3,8,8,24\n2,1,11,12,13,10\n",
    "a count before the hand": "Cards,Hand,Target\n4,3 3 8 8,24\n4,1 11 12 13,10\n",
    "a merged header": "numbers,,,,target\n3,3,8,8,24\n1,11,12,13,10\n",
    "labels with a space": "No,Puzzle,Hand,Target\n# 1,1,3 3 8 8,24\n# 2,2,1 11 12 13,10\n",
    "names that are cards": "Cards,Q,A,Target\n3 3 8 8,x,y,24\n1 11 12 13,x,y,10\n",
    "numbered objects": "".join(
        json.dumps({"puzzle": 7, "hand": row["nums"], "target": row["target"]}) + "\n"
        for row in OBJECTS
    ),
    "plurals": CSV.replace("target", "targets"),
    "cells over lines": 'note,numbers,target\n"a\n\n# b",3 3 8 8,24\n"""",1 11 12 13,10\n',
    "exponents": CSV.replace(",24", ",2.40E+01"),
    "a title with numbers": "Week 3 2024,\n24 Game Set 1\n" + CSV,
    "numbers beside numbered columns": CSV.replace("target", "target,n1,n2"),
    "Markdown": "| numbers | target |\n|:--|---|\n| 3 3 8 8 | 24 |\n| 1 11 12 13 | 10 |\n",
    "no header, with an index": "1,3 3 8 8,24\n2,1 11 12 13,10\n",
    "no header": CSV.partition("\n")[2],
    "JSON Lines": "".join(json.dumps(row) + "\n\n" for row in OBJECTS),
    "fenced": f"```csv\n{CSV}```\n",
    "fenced JSON": f"```json\n{json.dumps(OBJECTS, indent=2)}\n```\n",
    "JSON on one line": json.dumps(OBJECTS),
    "JSON over lines": json.dumps(OBJECTS, indent=2),
}
HANDS = {
    "spaces": "3 3 8 8\n1 11 12 13\n",
    "commas": "3,3,8,8\n1,11,12,13\n",
    "tabs and cards": "3\t3\t8\t8\nA\tJ\tQ\tK\n",
    "brackets": "[3, 3, 8, 8]\n[1, 11, 12, 13] # cards\n",
    "pandas": ",0,1,2,3\n0,3,3,8,8\n1,1,11,12,13\n",
    "NumPy": "3.000e+00 3.000e+00 8.000e+00 8.000e+00\n1.000e+00 1.100e+01 1.200e+01 1.300e+01\n",
    "a wrapped array": "[[3, 3, 8, 8],\n [1, 11, 12, 13]]\n",
    "mixed separators": "3,3,8 8\n1,11,12 13\n",
    "one column": 'Puzzles\n"3,3,8,8"\n1 11 12 13\n',
    "other columns": "Rank,Puzzles,Solved rate\n1,3 3 8 8,9%\n2,1 11 12 13,8%\n",
    "a census": "numbers,puzzles,solvable\n3 3 8 8,1,1\n1 11 12 13,1,1\n",
    "objects": '{"Cards": "3 3 8 8"}\n{"cards": ["A", "J", "Q", "K"]}\n',
}
BAD_ROWS = {
    "word": ("1 x 3,24", "'x' is not a number"),
    "no numbers": (",24", "no numbers"),
    "no target": ("1 2 3,", "target is empty"),
    "unquoted commas": ("1,2,3,24", "4 cells and the header 2"),
    "stray quote": ('"1 2 3,24', "quote"),
    "a spreadsheet's error": ("#N/A,24", "'#N/A' is not a number"),
    "a spreadsheet's error alone": ("#REF!,", "'#REF!' is not a number"),
    "a list marker": ("1) 3 3 8 8,24", "parenthesis"),
    "Swiss thousands": ("1'000 5,24", "thousands"),
    "French thousands": ("1\u202f000 5,24", "thousands"),
    "gap": ('"1,,3",24', "missing"),
    "thousands in a hand": ('"1,250 3",24', "thousands"),
    "thousands in a target": ('1 2,"1,000"', "thousands"),
    "rounded by a spreadsheet": ("1 2,1.23E+18", "may have been rounded"),
    "a number after the brackets": ('"[1, 2, 3], 4",24', "--target last"),
    "a rounded number": ("1 1.23E+18,2", "may have been rounded"),
    "a fraction with an exponent": ("1 2.5E+00,2", "not an integer"),
    "long line": ("1" * (2**20 + 1), "1 MB"),
}


@pytest.mark.parametrize("name", ["a.csv", "a"])
@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_every_form_gives_the_same_puzzles(read, name, content):
    assert read(name, content) == PUZZLES


@pytest.mark.parametrize("content", HANDS.values(), ids=HANDS)
def test_without_a_target_it_is_24_and_said_once(read, content):
    assert read("a.txt", content) == [(numbers, 24) for numbers, _ in PUZZLES]
    assert read.notes == ["a.txt: no target is given, so it is 24; --target sets another"]


def test_target_option(read):
    assert read("a", CSV, target=7) == [(numbers, 7) for numbers, _ in PUZZLES]
    assert read("a", '{"input": "86,28,96"}', target="last") == [((86, 28), 96)]
    assert read.notes == []


@pytest.mark.parametrize(("row", "cause"), BAD_ROWS.values(), ids=BAD_ROWS)
def test_a_bad_row_keeps_its_place(read, row, cause):
    first, bad, *rest = read("a.csv", CSV.replace("24\n", f"24\n{row}\n") + '"4,6",24\n')
    assert [first, *rest] == [*PUZZLES, ((4, 6), 24)]
    assert re.match(f"a.csv:3: .*{cause}", bad), bad


@pytest.mark.parametrize(
    "row",
    ['{"nums": [1,', '{"nums": [1, null]}', '{"nums": [true]}', '{"x": 1}', "[" * 100_000],
    ids=["cut off", "null", "boolean", "no column", "deep"],
)
def test_a_bad_json_row_keeps_its_place(read, row):
    first, bad, last = read("a", f"{json.dumps(OBJECTS[0])}\n{row}\n{json.dumps(OBJECTS[1])}")
    assert [first, last] == PUZZLES
    assert bad.startswith("a:2: ")


def test_a_bad_first_hand_is_no_title(read):
    assert read("a", "1 2 x 4\n4 6\n") == ["a:1: 'x' is not a number", ((4, 6), 24)]


@pytest.mark.parametrize("row", ["2 5 6 6,17", "2 5 6 6\t17", "[2, 5, 6, 6] 17", "2,5,6,6 17"])
def test_target_last_keeps_every_number(read, row):
    assert read("a", row, target="last") == [((2, 5, 6, 6), 17)]


@pytest.mark.parametrize("start", ["", "numbers\n"])
def test_first_rows_are_never_taken_for_titles(read, start):
    bad, *rest = read("a", start + "3-3-8-8\n5\n3 8\n", format="text")
    assert ("is not a number" in bad, rest) == (True, [((5,), 24), ((3, 8), 24)])


def test_a_column_that_is_passed_over_is_mentioned_once(read):
    row = '{"numbers": [3, 8], "target": 24, "answer": "3*8", "response": "3+8"}\n'
    assert read("a", row * 2, with_answers=True) == [((3, 8), 24, "3+8")] * 2
    read("a", CSV, target="last")
    assert ["--answer-field" in note for note in read.notes] == [True, False]
    assert "passes over the target column" in read.notes[1]


@pytest.mark.parametrize("key", ["solution", "answer", "expression", "expected_output"])
@pytest.mark.parametrize(
    "model",
    ["completion", "prediction", "student answer", "model_output", "generated_text", "a.response"],
)
def test_what_a_model_wrote_outranks_the_key(read, key, model):
    table = f"numbers,target,{key},{model},answers\n3 8,24,3*8,3+8,3*8\n"
    assert read("a", table, with_answers=True) == [((3, 8), 24, "3+8")]
    (note,) = read.notes
    assert f"taken from {model!r}, not {key!r}" in note


@pytest.mark.parametrize("other", ["answer 2", "gpt4"])
def test_any_text_beside_a_key_is_mentioned(read, other):
    read("a", f"numbers,target,Solution,{other}\n3 8,24,3*8,3+8\n", with_answers=True)
    assert read.notes == [
        f"a: the answers are taken from 'solution', not {other!r}; "
        "--answer-field names another column"
    ]


@pytest.mark.parametrize(
    "cell", ['"# Steps"', '"# Steps\n\nMore"', '"#Steps, all"', "# Steps", ' "# Steps"']
)
def test_a_row_that_starts_like_a_comment_is_data(read, cell):
    header = "note,numbers,target\n"
    assert read("a.csv", f"{header}{cell},3 3 8 8,24\n{cell},1 11 12 13,10\n") == PUZZLES


def test_a_row_that_is_commented_out_is_mentioned(read):
    assert read("a", CSV + '# 4 6,24\n"# 4 6",24\n') == [*PUZZLES, "a:5: '#' is not a number"]
    assert read.notes == ["a: line 4, '# 4 6,24', is taken for a comment"]


def test_other_names_are_not_mentioned(read):
    read("a", "numbers,target,answer,context,response_time\n3 8,24,3*8,,\n", with_answers=True)
    assert read.notes == []


def test_a_numbers_column_of_lone_numbers_is_mentioned(read):
    assert read("a", "Hand,Zahlen,Target\n1,3 8,24\n") == [((1,), 24)]
    assert read.notes == [
        "a: the numbers are taken from 'hand'; --numbers-field names another column"
    ]


@pytest.mark.parametrize("name", ["Cards", "Hand"])
@pytest.mark.parametrize("first", ["3 3 8 ?", ""])
def test_a_bad_first_row_does_not_change_the_columns(read, name, first):
    bad, good = read("a", f"{name},,Target,A,B\n{first},easy,24,5,7\n4 6,hard,24,1,2\n")
    assert (bad[:4], good) == ("a:2:", ((4, 6), 24))


def test_a_first_hand_of_one_number_does_not_change_the_columns(read):
    rows = '{"nums": [5], "a": 1, "b": 2}\n{"nums": [3, 8], "a": 1, "b": 2}'
    assert read("a", rows) == [((5,), 24), ((3, 8), 24)]


def test_a_gap_under_a_merged_header(read):
    bad, good = read("a", "Cards,,,Target\n3,,8,24\n1,2,3,6\n")
    assert ("missing" in bad, good) == (True, ((1, 2, 3), 6))


def test_a_hand_in_cells_may_end_early_but_not_start_late(read):
    rows = read("a", "n1,n2,n3,target\n3,8,,24\n,3,8,24\n# 1,3,8,24\n")
    assert rows == [((3, 8), 24), "a:3: the first number is missing"]


def test_numbers_never_pass_through_a_float(read):
    row = '{"nums": [9007199254740993], "target": 0.10000000000000000001}'
    assert read("a", row) == [((9007199254740993,), Fraction(10**19 + 1, 10**20))]


@pytest.mark.parametrize("content", ["", "# nothing\n", "numbers,target\n", "numbers\n"])
def test_a_file_without_puzzles_says_so(read, content):
    assert (read("a.csv", content), read.notes) == ([], ["a.csv: there are no puzzles in it"])


def test_a_decimal_comma(read):
    assert read("a", "numbers;target\n5 2;2,5\n") == [((5, 2), Fraction(5, 2))]


def test_columns_by_name_or_number(read):
    table = "Zahlen;Ziel\n3 3 8 8;24\n1 11 12 13;10\n"
    assert read("a", table, numbers_field="zahlen", target_field="ZIEL") == PUZZLES
    assert read("a", table, numbers_field="1", target_field="2") == PUZZLES
    assert "among 'Zahlen', 'Ziel'" in read("a", table)[0]
    assert "no column 'aim'" in read("a", CSV, target_field="aim")[0]
    assert "two columns" in read("a", "numbers,target,Target\n1 2,3,4\n")[0]


@pytest.mark.parametrize("answer", ["-2+3", "=1+2", "+1", "@x", 'a,"b"\nc', "1+2"])
def test_written_cells_stay_text_and_read_back(read, answer):
    line = csv_line(["1 2", -3, answer])
    assert not re.search(r',"?[-+=@][^3]', line)
    assert read("a", f"numbers,target,answer\n{line}\n", with_answers=True) == [
        ((1, 2), -3, answer)
    ]


def test_a_workbook_is_named_as_one(read):
    assert "save it as CSV" in read("a.xls", b"\xd0\xcf\x11\xe0")[0]


def test_damaged_files_give_only_puzzles_and_placed_errors(read):
    random = Random(0)
    samples = [*TABLES.values(), *HANDS.values(), "4\n2 5 6 6\n17\n1\n7\n7\n"]
    for _ in range(1500):
        sample = random.choice(samples)
        data = bytearray(sample if isinstance(sample, bytes) else sample.encode())
        for _ in range(random.randint(1, 6)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.randrange(4)] = random.choices(
                b"\"',;\t\r\n#[]{}-./ 0a\xff\0", k=2
            )
        name = random.choice(["a", "a.csv", "a.in", "a.jsonl"])
        for row in read(name, bytes(data), with_answers=random.random() < 0.2):
            assert isinstance(row, tuple) or re.match(rf"(fatal )?{name}(:\d+)?: \S", row)
