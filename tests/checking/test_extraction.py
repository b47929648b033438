import json
from collections import Counter

import pytest

from sumgolf import check

RIGHT = {
    "a label": "Let me try 3*8 = 24.\nAnswer: 8/(3-8/3) = 24",
    "the last label": "Answer: 3+3+8+8\nNo, wait.\nFinal answer: 8/(3-8/3)",
    "a label, then more": "Answer: 8/(3-8/3) = 24 (4 numbers used), since 8*3 = 24!",
    "a label in bold": "**Answer:** **8/(3-8/3)** = 24",
    "a label with an equals sign": "Answer = '8/(3-8/3)'✅",
    "a label, then a list": "Answer: 8/(3-8/3)\n* Check: 8*3=24",
    "a solution, then a check": "Solution: 8/(3-8/3). Check: 8*3=24",
    "a label, then a part": "Answer: 8/(3-8/3) = 24\n\nBecause dividing by 1/3 triples it.",
    "a heading": "3*8\n### Answer\n```python\n8/(3-8/3)\n```\nCheck: 8*3=24",
    "tags over lines": "<think>3+8</think>\n<answer>\n8 / (3 - 8/3)\n</answer>\nSo 3*8=24.",
    "the last tags": "<answer>3*8</answer> <ANSWER>8/(3-8/3)</ANSWER>, in <answer> tags",
    "an unclosed tag": "<answer>8/(3-8/3)<|eot_id|>",
    "a label in thoughts": "<think>Answer: 3*8</think> I get 8/(3-8/3).",
    "a box": r"So $\boxed{8 \div \left(3 - 8 \div 3\right)}$ gives 3*8.",
    "a box in tags": "<answer>\n\\boxed{}\n\\boxed{8/(3-8/3) = 24}\n</answer>",
    "a boxed claim": r"\[ 8/(3-8/3) = \boxed{24} \]",
    "nested fractions": r"\boxed{\dfrac{8}{3 - \frac{8}{3}}}",
    "a short fraction": r"\(8 \div (3\,-\,\frac83)\)",
    "the last calculation": "3+3+8+8 = 22 is too small; 8/(3-8/3) = 24 works.",
    "a colon in prose": "To make 24: 8/(3-8/3)",
    "an announcement": "The answer is 8/(3-8/3), because 8*3 = 24.",
    "doubts overcome": "It looks impossible, but 8/(3-8/3) does it.",
    "steps, then a summary": "8/3=8/3\n3-8/3=1/3\n8/(1/3)=24\n8/(3-8/3)=24",
    "steps in prose": "3*8=24 is short. First 8/3 = 8/3. Next, 3 - 8/3 = 1/3, so 8/(1/3) = 24!",
    "steps in LaTeX": r"\begin{align*} 3 - \frac{8}{3} &= \frac13 \\ 8 \div \frac13 &= 24",
}


@pytest.mark.parametrize("name", RIGHT)
def test_finds_a_right_answer(name):
    assert check(RIGHT[name], [3, 3, 8, 8], 24, extract=True)
    assert not check(RIGHT[name], [3, 3, 8, 8], 24)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("3*8 works.\nAnswer: 3+8", "wrong-value", id="only the final answer"),
        pytest.param(r"3 and 8 work. \boxed{24}", "wrong-numbers", id="only a value in the box"),
        pytest.param("3*8 works. <answer></answer>", "unreadable", id="empty tags"),
        pytest.param("Answer: 8+8+8 or 3*8", "wrong-numbers", id="a second guess"),
        pytest.param("Answer: 3**8", "illegal-step", id="a power is not bold"),
        pytest.param("It is 3*8!", "illegal-step", id="a factorial"),
        pytest.param(r"\boxed{3 \times \sqrt{8}}", "illegal-step", id="a root"),
        pytest.param(r"\boxed{- 3 \times 8 = 24}", "illegal-step", id="a minus is no bullet"),
        pytest.param("I get abs(3*8) here", "unreadable", id="a function"),
        pytest.param("I get 3*8 + y here", "unreadable", id="a variable"),
        pytest.param(r"\boxed{(3*8}", "unreadable", id="unbalanced"),
        pytest.param("Answer: No solution", "missed-solution", id="a refusal"),
        pytest.param("I tried 3+8. It is not possible.", "missed-solution", id="a last refusal"),
        pytest.param("It is not impossible.", "unreadable", id="no refusal"),
        pytest.param("I could not find it.", "unreadable", id="giving up"),
    ],
)
def test_finds_a_wrong_answer(text, expected):
    assert check(text, [3, 8], 24, extract=True).name == expected


@pytest.mark.parametrize(
    ("text", "numbers", "target", "rules"),
    [
        pytest.param(r"\boxed{8 \div \frac{1+1}{6}}", [1, 1, 6, 8], 24, "classic", id="a divisor"),
        pytest.param("These cannot make 24.", [1, 1, 1, 1], 24, "classic", id="a true refusal"),
        pytest.param("The answer is 25.", [4, 25], 25, "countdown", id="one number"),
    ],
)
def test_other_puzzles(text, numbers, target, rules):
    assert check(text, numbers, target, rules, extract=True)


@pytest.mark.parametrize(
    "text",
    [
        r"Answer: (1+2+3)\*4",
        "Answer: (1+2+3) • 4",
        "Answer:\n• (1+2+3)*4",
        "Answer:\n- (1+2+3)*4 = 24",
        "**Answer:**\n* (1+2+3)*4 = 24",
        "Answer - (1+2+3)*4",
        "Answer: (1+2+3)*4 == 24",
        "Answer: result = (1+2+3)*4",
        "Answer: Using 1, 2, 3, 4: (1+2+3)*4",
        "Answer: (1+2+3)*4 (uses each number once)",
        "Answer: (1+2+3)*4 — done",
        "Answer: (1+2+3)*4 = 24 - done",
        "Answer: (1+2+3)*4=24🎉",
        "Answer: (1+2+3)*4<｜end▁of▁sentence｜>",
        "Answer: *(1+2+3)*4*",
        "Answer: __(1+2+3)*4__",
        "Answer: **$(1+2+3)*4$**",
        "Answer: (1+2+3)*4\nFirst add 1, 2 and 3: 1+2+3 = 6. Then multiply by 4: 6*4 = 24.",
        "Answer: (1+2+3)*4, or 1*2*3*4",
        "Answer: 1+2+3+4\nWait, that is wrong.\nThe final answer is (1+2+3)*4",
        "#### (1+2+3)*4",
        "| 1+2=3 |\n| 3+3=6 |\n| 6*4=24 |",
        "答案是(1+2+3)×4=24。",
        r"\boxed{\texttt{(1+2+3)*4}}",
        r"\boxed{\color{red}{(1+2+3)*4 = 24}}",
        r"\boxed{\color{red} (1+2+3)*4}",
        "Thus $(1+2+3)\\times4=24$.\n\nThe final answer is $\\boxed{24}$",
        "(1+2+3)*4 = 24\nAnswer: 24",
        "\\boxed{(1+2+3)*4}\nThe answer is 24.",
        "The expression is (1+2+3)*4\n\\boxed{24}",
        "Answer: (1+2+3)*4\nConfidence: 95%",
        "Answer: (1+2+3)*4<end_of_turn>",
        "<answer>(1+2+3)*4</answer>\n<answer> </answer>",
        r"\boxed{\bm{(1+2+3)}~\times~4}",
        "(1+2+3)*4 = 24\n\nVerification: 6 * 4 = 24",
        "(1+2+3)*4 = 24\nThis uses numbers 1-4 once each.",
        "(1+2+3)*4 = 24\nThis uses 1, 2, 3, and 4!",
        "(1+2+3)*4 = 24. There is no other solution.",
        "1+2+3+4 = 10 is wrong. Try 1+2 = 3, then add 3 to get 3+3 = 6, and 6*4 = 24.",
    ],
)
def test_reads_past_what_changes_nothing(text):
    assert check(text, [1, 2, 3, 4], 24, extract=True)


@pytest.mark.parametrize(
    "longer",
    [
        *["{} minus 5", "{}, minus 5", "{} (minus 5)", "{} squared", "{} to the power of 2"],
        *["{} divided by 2", "{}, then subtract 5", "{} ⁴", r"{} \pm 5", "{} | 5", "{} π"],
        *["{} take away 5", "5 more than {}", "{} to the 2nd", '{} "+" 5'],
        *["5 times {}", "half of {}", "subtract 5 from {}", r"\log {}", "5 @ {}", "not {}"],
        *[r"{} \* 2", r"2 \* {}", "{} • 2", "{}: 2", "{},000", "{} (left * 100)", "{} 再减 5"],
        *["{} minus 50%", "{}, and take 50% of it"],
    ],
)
@pytest.mark.parametrize(
    "frame", ["I get {}.", "Answer: {}", "<answer>{}</answer>", r"\boxed{{{}}}"]
)
def test_a_fragment_is_not_the_answer(longer, frame):
    assert check(frame.format("100 - 25"), [2, 25, 100], 75, "countdown", extract=True)
    text = frame.format(longer.format("100 - 25"))
    assert not check(text, [2, 25, 100], 75, "countdown", extract=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Answer: 100-25=75, 75*3=225", "wrong-numbers"),
        ("Answer: first 100-25=75, so 75*2=150", "wrong-value"),
        ("Answer: 100-25=75, 75+7-7=75", "wrong-numbers"),
        ("Answer: first 100-25=75, so 25*2=50", "wrong-value"),
        ("<answer>7*9=63, 100-25=75</answer>", "wrong-numbers"),
        ("7*9=63, 100-25=75", "wrong-numbers"),
        ("I get 100-25=75, so 75*2=150", "wrong-value"),
        ("I get 100-25=75. Finally 25*3=75", "wrong-numbers"),
        ("<answer>100+25 or 100-25</answer>", "wrong-value"),
        ("<answer>100-25 or 100+25</answer>", "wrong-value"),
        (r"\boxed{100-25} + 2", "unreadable"),
        (r"2 times \boxed{100-25}", "unreadable"),
        ("Answer: 100-25 = 75\nWait, that is wrong.\nThe final answer is 100+25", "wrong-value"),
        ("<answer>100-25</answer> The final answer is 100+25", "wrong-value"),
        ("<answer>100+25</answer> The final answer is 100-25", "wrong-value"),
        ("Answer: 100-25\nWait, that is wrong.", "unreadable"),
        ("Answer: 100-25 = 75 is false", "unreadable"),
        ("2 +\n\\boxed{100-25}", "unreadable"),
        ("100-25? No.", "unreadable"),
        (r"\boxed{100-25} doesn't work", "unreadable"),
        (r"\boxed{100-25}. Actually it is impossible.", "unreadable"),
        ("<think>100-25 maybe", "unreadable"),
        ("100-25 = 75. The final answer is 76.", "wrong-numbers"),
        ("100-25 or 100+25\nAnswer: 75", "wrong-numbers"),
        ("<answer>100-25, 25</answer>", "wrong-value"),
        ("100-25 \\boxed{75} + 2", "unreadable"),
        ("100+25 = 75\nAnswer: 75", "wrong-numbers"),
        ("100-25 = 75\n<answer>75</answer>", "wrong-numbers"),
        ("<think>100-25 = 75</think>Answer: 75", "wrong-numbers"),
    ],
)
def test_a_right_part_does_not_rescue_the_whole(text, expected):
    assert check(text, [2, 25, 100], 75, "countdown", extract=True).name == expected


@pytest.mark.parametrize(
    "text",
    [
        "(1+2+3)*4 is one try. My final expression is (1+2)/3*4",
        "Answer: (1+2+3)*4 or (1+2)/3*4",
        "Answer: (1+2+3)*4, where 1+2+3 is 7",
        r"(1+2+3)*4 is not \boxed{24}",
        r"~~$(1+2+3)\times 4 = 24$~~ I cannot find one.",
        "<final_answer>1+2+3+4</final_answer> <scratch_pad>(1+2+3)*4</scratch_pad>",
    ],
)
def test_what_is_not_the_final_word_is_not_accepted(text):
    assert not check(text, [1, 2, 3, 4], 24, extract=True)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_agrees_with_the_public_flags(shared_data):
    answers = rows(shared_data / "gpt4_answers_24.jsonl")
    assert len(answers) == 3340
    for row in answers:
        assert bool(check(row["answer"], row["numbers"], 24, extract=True)) == row["flag"], row


def test_the_public_raw_outputs(shared_data):
    outputs = rows(shared_data / "llada_outputs.jsonl")
    names = Counter(check(r["text"], r["nums"], r["target"], extract=True).name for r in outputs)
    assert names == {
        "correct": 25,
        "wrong-numbers": 56,
        "wrong-value": 40,
        "illegal-step": 3,
        "unreadable": 4,
    }


def test_a_false_step_in_prose():
    verdict = check("First 1+2=4, and so 4*6=24.", [1, 2, 6], 24, extract=True)
    assert str(verdict) == "illegal-step: step 1: 1+2 is 3, not 4"
