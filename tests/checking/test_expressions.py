import json
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from sumgolf import InputError, Limits, Rules, check, solve

CASES = Path(__file__).with_name("answers.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("extract", [False, True])
@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["answer"])
def test_faults_that_other_checkers_have(case, extract):
    verdict = check(case["answer"], case["numbers"], case["target"], extract=extract)
    assert verdict.name == case["expected"]


@pytest.mark.parametrize(
    "answer",
    [
        "8 ÷ (3 − 8 ÷ 3)",
        "8:(3-8:3)",
        "8/[3-8/3]",
        "8/{3-[8/3]}",
        "（8／（3－8／3））",
        "  ((8)/(((3)-8/3)))\t",
        "8\u00a0/ (3 -\n8/3)",
        "8/(3-8/\n3) \n= 24",
        "+8/(3-8/3)",
        "8.0/(3-8/3)",
        "8/(3-8/3).",
        "8/(3-8/3) = 24",
        "8/(3-8/3) = -7.5",
        "=8/(3-8/3)",
        "8/(3-8/3) =",
        "24 = 8/(3-8/3)",
        "48/2 = 8/(3-8/3)",
        "8/(3-8/3) = 8/(1/3) = 24",
        "8/(3-8/3) = 8/(9/3-8/3) = 8/(1/3) = 24",
        "24 = 8/(1/3) = 8/(3-8/3)",
        "(" * 199 + "8/(3-8/3)" + ")" * 199,
    ],
    ids=lambda answer: answer[:30],
)
@pytest.mark.parametrize("extract", [False, True])
def test_notations(answer, extract):
    assert check(answer, [3, 3, 8, 8], 24, extract=extract)


@pytest.mark.parametrize("times", ["×", "x", " X ", "·", "⋅"])
def test_signs_for_times(times):
    assert check(f"(1+2+3){times}4", [1, 2, 3, 4], 24)


@pytest.mark.parametrize(
    ("answer", "numbers", "target"),
    [
        pytest.param("10/4 = 5/2", [4, 10], "5/2", id="a fraction after"),
        pytest.param("5/2 = 10/4", [4, 10], "5/2", id="a fraction before"),
        pytest.param("2/(-3) = -2/3", [-3, 2], "-2/3", id="a signed fraction after"),
        pytest.param("-2/3 = 2/(-3)", [-3, 2], "-2/3", id="a signed fraction before"),
        pytest.param("5/2 = 10*4", [4, 10], 40, id="a false fraction before"),
        pytest.param("5/2 = 2+1/2", [2, 5], "5/2", id="a longer claim"),
        pytest.param("100*10 = 1,000", [10, 100], 1000, id="thousands in a claim"),
        pytest.param("125*10 = 1,250.", [10, 125], 1250, id="thousands with no zero"),
        pytest.param("24 = 7", [7], 7, id="a single number"),
        pytest.param("-3*8", [-3, 8], -24, id="a bare negative number"),
        pytest.param("8--3", [-3, 8], 11, id="less a negative number"),
        pytest.param(f"{10**99}+1", [10**99, 1], 10**99 + 1, id="100 digits"),
    ],
)
def test_correct(answer, numbers, target):
    assert check(answer, numbers, target)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("", "unreadable: there is no expression"),
        ("unknown", "unreadable: 'unknown' is not an answer"),
        ("1+2+", "unreadable: a number is missing after '+'"),
        ("1+*2", "unreadable: a number is missing before '*'"),
        ("4(1+2+3)", "unreadable: an operator is missing between '4' and '('"),
        ("1 2*3", "unreadable: an operator is missing between '1' and '2'"),
        ("[1+2+3)*4", "unreadable: ')' matches no opening bracket"),
        ("(1**2", "unreadable: '(' is never closed"),
        ("1*2*3*٤", "unreadable: '٤' is not a number, an operator or a parenthesis"),
        ("1*2*3*4\x1b", r"unreadable: '\x1b' is not a number, an operator or a parenthesis"),
        ("0x18", "wrong-numbers: uses 0, which was not dealt"),
        ("1*2*3*4 = exit()", "unreadable: 'exit' is not a number, an operator or a parenthesis"),
        ("(" * 201 + "1" + ")" * 201, "unreadable: the limit is 200 levels of parentheses"),
        ("1" * 101, "unreadable: a number is too long; the limit is 100 digits in a number"),
        ("4!", "illegal-step: uses '!'; the operators are + - * /"),
        ("5²-1", "illegal-step: uses '^'; the operators are + - * /"),
        ("√4*3", "illegal-step: uses 'sqrt'; the operators are + - * /"),
        ("9**9**9**9", "illegal-step: uses '**'; the operators are + - * /"),
        ("-1*-2*3*4", "illegal-step: negates 1; -1 was not dealt"),
        ("-(1-2-3)*4", "illegal-step: negates an expression; a minus may only subtract"),
        ("7/(1+2-3)", "illegal-step: 7 / 0 divides by zero"),
        ("1/(2/(3-3))", "illegal-step: 2 / 0 divides by zero"),
        ("21+3*1", "wrong-numbers: uses 21, which was not dealt; the rules do not join numbers"),
        ("01*2*3*4", "wrong-numbers: uses 01, which was not dealt"),
        ("1.2*3*4", "wrong-numbers: uses 1.2, which was not dealt"),
        ("4*3*2*1*1", "wrong-numbers: uses 1 twice; it was dealt once"),
        ("4*3*2", "wrong-numbers: does not use 1"),
        ("1+2+3/4", "wrong-value: makes 15/4, not 24"),
        ("1*2*3*4 (left * 100)", "unreadable: an operator is missing between '4' and '('"),
        ("1*2*3*4 = 1+2+3+4", "wrong-value: makes 10, not 24"),
        ("1+2+3+4 = 1*2*3*4", "wrong-value: makes 10, not 24"),
    ],
    ids=lambda text: text[:20],
)
def test_reasons(answer, expected):
    assert str(check(answer, [1, 2, 3, 4], 24)) == expected


@pytest.mark.parametrize(
    ("answer", "numbers", "target", "rules", "expected"),
    [
        ("0*5", [0, 5], 0, "classic", "correct"),
        ("0*5", [0, 5], 0, "clock", "illegal-step"),
        ("0/5", [0, 5], 0, "clock", "correct"),
        ("0/5", [0, 5], 0, "clock-strict", "illegal-step"),
        ("25*4", [4, 7, 25], 100, "countdown", "correct"),
        ("25", [4, 25], 25, "countdown", "correct"),
        ("50 = 7+7+7", [3, 50], 50, "countdown", "wrong-numbers"),
        ("5*5*5-50 = 100-25", [25, 100], 75, "countdown", "wrong-numbers"),
        ("5*5", [4, 5], 25, "countdown", "wrong-numbers"),
        ("3/2*4", [2, 3, 4], 6, "countdown", "illegal-step"),
        ("2-3+4", [2, 3, 4], 3, "countdown", "illegal-step"),
        ("5+0", [0, 5], 5, "countdown", "illegal-step"),
        ("2-3+4", [2, 3, 4], 3, Rules(steps="integer"), "correct"),
        ("Impossible.", [3, 3, 8, 8], 24, Rules(steps="integer"), "correct"),
        ("impossible", [4, 7, 25], 100, "countdown", "missed-solution"),
    ],
)
def test_rules(answer, numbers, target, rules, expected):
    assert check(answer, numbers, target, rules).name == expected


@pytest.mark.parametrize(
    ("answer", "numbers", "target", "rules", "expected"),
    [
        ("-2-3", [2, 3], -5, "classic", "correct"),
        ("-(2+3)", [2, 3], -5, "classic", "correct"),
        ("(-3)*(-3)", [-3, 3], 9, "classic", "correct"),
        ("--3", [-3], 3, "classic", "correct"),
        ("3", [-3], 3, "classic", "wrong-numbers"),
        ("-2+3", [2, 3], 1, "countdown", "illegal-step"),
    ],
)
def test_allow_negation(answer, numbers, target, rules, expected):
    assert check(answer, numbers, target, rules, allow_negation=True).name == expected


def test_a_limit_leaves_impossible_undecided():
    numbers = [3, 7, 11, 19, 23, 41, 53, 67, 79, 97]
    verdict = check("impossible", numbers, 1231140317, limits=Limits(seconds=0.01))
    assert str(verdict) == "undecided: the time limit of 0.01 s came first"
    assert not verdict


def test_an_expression_is_an_answer():
    assert check(solve([2, 5, 6, 6], 17), [2, 5, 6, 6], 17)


def test_a_verdict_is_frozen_and_has_its_json_key():
    verdict = check("3+8", [3, 8], 24)
    assert verdict.verdict == verdict.name == "wrong-value"
    with pytest.raises(FrozenInstanceError):
        verdict.name = "correct"


def test_a_bad_puzzle_is_the_callers_error():
    with pytest.raises(InputError):
        check("3*8", [3, "eight"], 24)


@pytest.mark.parametrize("answer", ["-3+8 = 3*8", "3*8 = -3+8"])
def test_a_minus_sign_does_not_hide_a_second_answer(answer):
    assert check(answer, [3, 8], 24).name == "illegal-step"
    assert check(answer, [3, 8], 24, allow_negation=True).name == "wrong-value"
