import json

import pytest

PUZZLES = "4\n3 3 8 8\n24\n4\n1 1 1 1\n24\n2\n4 6\n24\n"


@pytest.fixture
def check_answers(cli, tmp_path):
    def check_answers(answers, *options, puzzles=PUZZLES):
        (tmp_path / "puzzles").write_text(puzzles)
        return cli("check", tmp_path / "puzzles", "-", *options, stdin=answers)

    return check_answers


def names(outcome):
    return [line.partition(":")[0] for line in outcome.out.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "code", "out"),
    [
        pytest.param("8/(3-8/3) 3 3 8 8", 0, "correct", id="correct"),
        pytest.param("13+11 K J", 0, "correct", id="cards"),
        pytest.param("3+8 3 8", 1, "wrong-value: makes 11, not 24", id="wrong"),
        pytest.param("-3*8 -3 8 --target -24", 0, "correct", id="negative numbers"),
        pytest.param("-3*-8 3 8 --allow-negation", 0, "correct", id="negation"),
        pytest.param("Answer:3*8 3 8 --extract", 0, "correct", id="extract"),
        pytest.param("3*8 3 8 5 --use any", 0, "correct", id="rules"),
        pytest.param(
            "impossible 3 7 11 19 23 41 53 67 79 97 -t 1231140317 --time-limit 0.01",
            3,
            "undecided: the time limit of 0.01 s came first",
            id="undecided",
        ),
    ],
)
def test_one_answer(cli, arguments, code, out):
    assert cli("check", "--answer", *arguments.split()) == (code, out + "\n", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        pytest.param("3 3 8 8", "with --answer", id="no answer"),
        pytest.param("--answer 3*8", "needs the puzzle's numbers", id="no numbers"),
        pytest.param("- -", "only one", id="stdin twice"),
        pytest.param("x y z", "give one table", id="three files"),
        pytest.param("-", "a contest file has no answers", id="only puzzles"),
        pytest.param("- absent.txt", "absent.txt: no such file", id="a missing file"),
    ],
)
def test_misuse(cli, arguments, cause):
    outcome = cli("check", *arguments.split(), stdin=PUZZLES)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


@pytest.mark.parametrize(
    "answers",
    [
        pytest.param("8/(3-8/3)\nimpossible\n4*6", id="plain"),
        pytest.param("[{8}/(3-8/3)]\nimpossible\n4*6", id="brackets that are no JSON"),
        pytest.param("8/(3-8/3)\nimpossible\n4*6\n\n \n", id="empty lines at the end"),
        pytest.param("8÷(3−8÷3)\r\nimpossible\r\n4×6\r\n".encode("utf-16"), id="UTF-16"),
        pytest.param('Answer\n"8/(3-8/3)"\nimpossible\n="4*6"\n', id="one column"),
        pytest.param("id;answer\n1;8/(3-8/3)\n2;impossible\n3;'+4*6\n", id="a table"),
        pytest.param(
            "Élève,Answer,Correct?\nA,8/(3-8/3),\nB,impossible,\nC,4*6,\n", id="any names"
        ),
        pytest.param('{"text": "8/(3-8/3)"}\n\n{"Answer": "impossible"}\n"4\\u00d76"\n', id="JSON"),
    ],
)
def test_forms_of_an_answers_file(check_answers, answers):
    assert check_answers(answers) == (0, "correct\n" * 3, "3 checked: 3 correct\n")


@pytest.mark.parametrize("options", [[], ["--json"]], ids=["plain", "json"])
def test_the_output_of_solve_is_an_answers_file(cli, check_answers, options):
    assert check_answers(cli("solve", *options, stdin=PUZZLES).out).out == "correct\n" * 3


def test_a_sheet_of_answers_with_a_title_and_empty_rows(cli, tmp_path):
    sheet = tmp_path / "answers.csv"
    sheet.write_text("sep=,\nClass 5b\n\nid,Answer\n1,8/(3-8/3)\n,\n2,\n\n3,4*6\n")
    assert names(cli("check", "-", sheet, stdin=PUZZLES)) == ["correct", "unreadable", "correct"]


@pytest.mark.parametrize("name", ["answers.csv", "answers.txt"])
@pytest.mark.parametrize("header", ["", "answer\n"])
def test_quoted_latex_is_not_read_as_escapes(cli, tmp_path, name, header):
    cells = r'"\boxed{8/(3-\frac{8}{3})}"', "impossible", r'"So, 4 \times 6"'
    (tmp_path / name).write_text(header + "\n".join(cells))
    assert names(cli("check", "--extract", "-", tmp_path / name, stdin=PUZZLES)) == ["correct"] * 3


def test_one_column_with_cells_over_lines(check_answers):
    answers = 'answer\n"Easy.\nAnswer: 8/(3-8/3)"\n\n4*6 = 24, so 6*4\n'
    assert names(check_answers(answers, "--extract")) == ["correct", "unreadable", "correct"]


@pytest.mark.parametrize("name", ["answers.csv", "answers"])
@pytest.mark.parametrize(
    ("start", "field"),
    [
        pytest.param("A,impossible,", "2", id="by position, with no header"),
        pytest.param("Name,gpt4,\nA,impossible,", "2", id="by position, with a header"),
        pytest.param(",0,\n0,impossible,", "0", id="pandas"),
        pytest.param("id,gpt-4-0613,\n1,impossible,", "gpt-4-0613", id="a model's name"),
        pytest.param("id,answer,Mark (0-5)\n1,impossible,", None, id="digits in another name"),
    ],
)
def test_the_answers_column(cli, tmp_path, name, start, field):
    (tmp_path / name).write_text(f"{start}\nB,1+2=3; 3+3=6; 6*4=24,late\n")
    options = ["--answer-field", field] if field else []
    outcome = cli("check", "-", tmp_path / name, *options, stdin="1 1 1 1\n1 2 3 4\n")
    assert (outcome.code, outcome.out) == (0, "correct\n" * 2)


@pytest.mark.parametrize(
    "start",
    [
        pytest.param("Answers,,\nNo,Name,Answer\n1,A,8/(3-8/3)", id="a title"),
        pytest.param('response\n"Hm.\nSo, solution, here:\nAnswer: 8/(3-8/3)"', id="a cell"),
    ],
)
def test_what_only_looks_like_the_header(cli, tmp_path, start):
    (tmp_path / "answers.csv").write_text(start)
    assert cli("check", "--extract", "-", tmp_path / "answers.csv", stdin="3 3 8 8").code == 0


def test_no_other_key_stands_in_for_the_answer(check_answers):
    row = '{"solution": "8/(3-8/3)", "response": null, "status": "impossible"}\n'
    outcome = check_answers(row * 3)
    assert names(outcome) == ["unreadable"] * 3
    assert outcome.err.count("the answers are taken from 'response'") == 1
    assert names(check_answers(row * 3, "--answer-field", "respons")) == ["error"] * 3


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [str, lambda text: {"answer": text}], ids=["strings", "objects"])
def test_a_json_array_of_answers(check_answers, wrap, indent):
    answers = json.dumps(list(map(wrap, ["8/(3-8/3)", "impossible", "4*6"])), indent=indent)
    assert check_answers(answers).out == "correct\n" * 3


def test_an_empty_line_keeps_its_place(check_answers):
    outcome = check_answers("\nimpossible\n4*6\n")
    assert (outcome.code, names(outcome)) == (1, ["unreadable", "correct", "correct"])
    assert outcome.err == "3 checked: 2 correct, 1 unreadable\n"


@pytest.mark.parametrize("count", [0, 2, 5])
def test_a_different_number_of_answers(check_answers, count):
    outcome = check_answers("4*6\n" * count)
    assert (outcome.code, len(names(outcome))) == (2, min(count, 3))
    assert f"<stdin>: the counts differ: puzzles 3, answers {count}" in outcome.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        pytest.param('{"answer": "4*', "not valid JSON", id="cut-off JSON"),
        pytest.param('{"reply": "4*6"}', "--answer-field", id="an unknown key"),
        pytest.param('{"answer": [4, 6]}', "must be a number or a string", id="a list"),
        pytest.param("1" * 2**21, "1 MB", id="too long"),
    ],
)
def test_a_bad_line_keeps_its_place(check_answers, line, cause):
    outcome = check_answers(f"3+8\n{line}\n4*6\n")
    assert (outcome.code, names(outcome)) == (2, ["wrong-numbers", "error", "correct"])
    assert outcome.err.startswith("<stdin>:2: ")
    assert cause in outcome.err


def test_a_bad_puzzle_takes_its_answer_with_it(check_answers):
    outcome = check_answers("3*8\nerror\n4*6\n", puzzles="numbers,target\n3 8,24\n3 z,24\n4 6,24\n")
    assert (outcome.code, names(outcome)) == (2, ["correct", "error", "correct"])


def test_answer_field_applies_to_the_answers_file(check_answers):
    answers = "id,reply\n1,8/(3-8/3)\n2,impossible\n3,4*6\n"
    assert check_answers(answers, "--answer-field", "reply").out == "correct\n" * 3
    assert "no column 'guess'" in check_answers(answers, "--answer-field", "guess").err


def test_a_table_as_json(cli):
    table = 'nums,target,reply\n3 8,24,"Easy.\nAnswer: 3*8"\n3 8,?,3*8\n3 8,5,3+8\n'
    outcome = cli("check", "--json", "--extract", "--answer-field", "reply", stdin=table)
    rows = [json.loads(line) for line in outcome.out.splitlines()]
    assert [row["verdict"] for row in rows] == ["correct", "error", "wrong-value"]
    assert rows[2] == {
        "verdict": "wrong-value",
        "reason": "makes 11, not 5",
        "expression": "3+8",
        "value": 11,
    }
    assert outcome.code == 2
    assert outcome.err.endswith("3 checked: 1 correct, 1 error, 1 wrong-value\n")


GOOD, BAD = "Answer: 3*8", "Answer: 3+8"


def samples(*rows):
    return "".join(
        json.dumps({"id": index, "name": name, "nums": [3, 8], "target": 24, "responses": texts})
        + "\n"
        for index, (name, texts) in enumerate(rows)
    )


def test_samples_and_pass_at(cli):
    rows = samples(("a", [GOOD, BAD, BAD, BAD]), ("b", [BAD] * 4), ("a", [GOOD, GOOD, BAD]))
    options = ["--marked", "--json", "--pass-at", "1,2", "--keep", "id", "--by", "name"]
    outcome = cli("check", *options, stdin=rows)
    *lines, last = map(json.loads, outcome.out.splitlines())
    assert [(line["id"], line["row"], line["sample"]) for line in lines[3:5]] == [
        (0, 1, 4),
        (1, 2, 1),
    ]
    assert (outcome.code, len(lines)) == (1, 11)
    assert last["pass_at"] == {"1": 11 / 36, "2": 0.5}
    assert last["by"] == {"a": {"1": 11 / 24, "2": 0.75}, "b": {"1": 0, "2": 0}}
    assert outcome.err.splitlines()[1:] == [
        "name=b: 4 checked: 4 wrong-value; pass@1 0.00%; pass@2 0.00%",
        "11 checked: 3 correct, 8 wrong-value; pass@1 30.56%; pass@2 50.00%",
    ]


def test_too_few_samples_give_no_estimate(cli):
    outcome = cli("check", "--marked", "--json", "--pass-at", "1,2", stdin=samples(("a", [GOOD])))
    assert json.loads(outcome.out.splitlines()[-1]) == {"pass_at": {"1": 1, "2": None}}
    assert (outcome.code, "pass@2 needs 2 samples" in outcome.err) == (2, True)


def test_kept_columns(cli, check_answers):
    table = 'name,numbers,value,answer\n"=a",3 8,"x\ny",3*8\nb,3 8,,3+8\n'
    outcome = cli("check", "--keep", "name,value", "--by", "name", stdin=table)
    assert outcome.out.splitlines()[0] == '\'=a\t"x\\ny"\tcorrect'
    assert "name=b: 1 checked: 1 wrong-value; 0.00% right\n" in outcome.err
    first = json.loads(cli("check", "--keep", "value", "--json", stdin=table).out.splitlines()[0])
    assert (first["value"], first["row.value"]) == (24, "x\ny")
    assert "no column 'nam' among 'name'" in cli("check", "--keep", "nam", stdin=table).err
    both = check_answers("who,answer\nA,3*8\n", "--keep", "id,who", puzzles="id,numbers\n7,3 8\n")
    assert both.out == "7\tA\tcorrect\n"
    assert check_answers("3*8\n", "--by", "id", puzzles="3 8\n").code == 2


@pytest.mark.parametrize(
    ("value", "cell"), [("=a\nb", json.dumps("'=a\nb")), ('"=a"', r'"\"=a\""'), (-3, "-3")]
)
def test_a_kept_cell_is_no_formula_once_unquoted_and_stays_with_a_bad_row(cli, value, cell):
    rows = ({"id": value, "nums": [3, last], "answer": "3*8"} for last in (8, "z"))
    outcome = cli("check", "--keep", "id", stdin="\n".join(map(json.dumps, rows)))
    assert outcome.out == f"{cell}\tcorrect\n{cell}\terror\n"


def test_the_answer_key_is_never_graded_for_a_model(cli):
    rows = list(map(json.loads, cli("generate", "-n", 3, "--seed", 1, "--json").out.splitlines()))
    for row in rows[:2]:
        row["completion"] = "I have no idea"
    outcome = cli("check", "--extract", stdin="\n".join(map(json.dumps, rows)))
    assert names(outcome) == ["unreadable", "unreadable", "error"]
    assert "taken from 'completion', not 'expression';" in outcome.err
    outcome = cli("check", "--extract", stdin="\n".join(map(json.dumps, rows[::-1])))
    assert "earlier rows have no 'completion', so their 'expression' was graded" in outcome.err


@pytest.mark.parametrize(
    ("target", "near"),
    [
        ("3.3333333333333335", "10/3"),
        ("-0.667", "-2/3"),
        ("3.33", "10/3"),
        ("23.999999999999996", "24"),
        *((exact, None) for exact in ("2.5", "0.125", "10/3", "2.01", "0.35")),
    ],
)
def test_a_rounded_target_is_mentioned(cli, target, near):
    for outcome in (
        cli("solve", 10, 3, "--target", target),
        cli("solve", stdin=f"2\n10 3\n{target}\n"),
        cli("check", stdin=f'{{"nums": [10, 3], "target": "{target}", "answer": "10/3"}}'),
    ):
        assert (
            f"looks like a rounded {near}," in outcome.err if near else "round" not in outcome.err
        )
