import pytest

from sumgolf import InputError
from sumgolf_harness.formats.answers import with_answers_from
from sumgolf_harness.formats.rows import Row

FILES = {
    "brackets that are no JSON": ("[[1+2]*3]*4\n{\n", ["[[1+2]*3]*4", "{"]),
    "a heading is no comment": ("id,answer\n# a,# Easy\n#2,3*8\n", ["# Easy", "3*8"]),
    "an answer like the header": ("answer\nanswer\n3*8\n", ["answer", "3*8"]),
    "a bad item of an array": ('["3*8", true, "4*6"]', ["3*8", None, "4*6"]),
    "keys that change": ('{"id": 1, "text": "3*8"}\n{"answer": "4*6"}\n', ["3*8", "4*6"]),
    "a row that is too wide": ("id,answer\n1,3,8\n2,4*6\n", [None, "4*6"]),
}


@pytest.mark.parametrize(("content", "answers"), FILES.values(), ids=FILES)
def test_every_answer_keeps_its_place(tmp_path, content, answers):
    (tmp_path / "a").write_text(content)
    puzzles = iter([Row(((3, 8), 24))] * len(answers))
    rows = with_answers_from(str(tmp_path / "a"), puzzles, None, lambda note: None)
    assert [None if isinstance(row, InputError) else row.answer for row in rows] == answers
