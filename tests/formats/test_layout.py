from fractions import Fraction

import pytest

from sumgolf.game.puzzle import Puzzle
from sumgolf_harness.formats.files import read_file
from sumgolf_harness.formats.layout import as_layout
from sumgolf_harness.formats.rows import ReadOptions

PUZZLES = [Puzzle((1, 2, 3, 4), 10), Puzzle((-3, 0), Fraction(-7, 5)), Puzzle((7,), 0)]
COUNTED = r"{count} {target}\n{numbers}"
LAYOUTS = [
    COUNTED,
    "{numbers} : {target}",
    "{numbers} {target}",
    "{numbers},{target}",
    "{target}->{numbers}",
    r"{count}\t{numbers}\t{target}",
    r"solve([{numbers}], {target}).\n\n",
    '{"hand": [{numbers}], "goal": {target}}',
    "#{count} {numbers} # {target}",
]


@pytest.fixture
def read(tmp_path):
    def read(text, layout):
        (tmp_path / "in.txt").write_bytes(text.encode())
        rows = read_file(str(tmp_path / "in.txt"), ReadOptions(layout=as_layout(layout)))
        return [getattr(row, "puzzle", None) or (row.line, row.cause) for row in rows]

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_is_written_is_read_back(read, layout):
    text = "".join(map(as_layout(layout).write, PUZZLES))
    assert read(text, layout) == PUZZLES
    assert read("\ufeff\n  " + text.replace("\n", " \r\n\r\n"), layout) == PUZZLES


def test_spaces_commas_comments_and_a_closing_zero_are_free(read):
    assert read("# hands\n4,10\n1, 2, 3, 4  # easy\n0 0\n", COUNTED) == PUZZLES[:1]
    assert read("A 2 3 4:10\n", "{numbers} : {target}") == PUZZLES[:1]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("4 10\n1 2 3\n1 1\n1\n", 2, "the count is 4, but the hand has 3"),
        ("4 10\n", 1, "the file ends where '{numbers}' should follow"),
        ("1 2 3 4\n", 1, "'1 2 3 4' does not fit the layout's '{count} {target}'"),
        ("0\n1 1\n1\n", 2, "'1 1' follows the closing 0"),
        ("1 1\nx\n", 1, "'x' is not a number"),
    ],
)
def test_a_fault_has_its_line_and_cause(read, text, line, cause):
    assert read(text, COUNTED) == [(line, cause)]


def test_a_bad_line_of_a_one_line_layout_keeps_its_place(read):
    bad, good = read("1 2 3\n7 : 0\n", "{numbers} : {target}")
    assert (bad[0], good) == (1, PUZZLES[2])


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("{number}", "not {number}"),
        ("{target}", "needs {numbers}"),
        ("{numbers} {numbers}", "once at most"),
        ("{numbers}{target}", "between two fields"),
    ],
)
def test_a_bad_layout_is_refused(cli, layout, cause):
    code, _, err = cli("solve", "--layout", layout)
    assert (code, cause in err) == (2, True)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("4 10\n1 2 3 4\n", COUNTED),
        ("4 10\n1 2 3 4\n2 3\n1 2\n0 0\n", COUNTED),
        ("10 4\n1 2 3 4\n", r"{target} {count}\n{numbers}"),
        ("4 1 2 3 4 10\n2 1 2 3\n", "{count} {numbers} {target}"),
        ("1 2 3 4 : 10\n", "{numbers} : {target}"),
    ],
)
def test_a_file_in_another_layout_is_told_which_option_reads_it(cli, text, layout):
    assert f"--layout '{layout}'" in cli("solve", stdin=text).err
    code, out, err = cli("solve", "--json", "--layout", layout, stdin=text)
    assert (code, err) == (0, "")
    assert out.startswith('{"numbers": [1, 2, 3, 4], "target": 10, "status": "solved"')


@pytest.mark.parametrize(
    "text",
    ["2 3 4 5\n2 3 4 6\n", "4 6\n3 8\n", "4\n1 2 3 4\n10\n", "2 3\n4 5\n2 6\n1 7\n3 8\n2 2\n"],
)
def test_plain_hands_get_no_such_note(cli, text):
    assert "--layout" not in cli("solve", stdin=text).err


def test_check_and_crosscheck_read_a_layout(cli, tmp_path):
    (tmp_path / "in").write_text("4 6 = 24\n")
    layout = "--layout", "{numbers} = {target}", tmp_path / "in"
    assert cli("check", *layout, "-", stdin="4*6\n").code == 0
    assert cli("check", *layout).code == 2
    assert cli("crosscheck", "--engines", "python,reference", *layout).out.startswith("agreed")
