import pytest

from sumgolf import check


@pytest.mark.parametrize(
    "text",
    [
        "**Impossible**",
        "Answer: None",
        "The answer is impossible.",
        r"\boxed{\text{No solution}}",
        "No valid solution exists",
        "No solution is possible.",
        "Unfortunately, 24 cannot be made from these numbers.",
        "This input does not have a solution.",
        "There's no way to make 24 with +, -, * or /.",
        "1+1+1+1=4. It is not possible to make 24 with +, -, *, / from 1,1,1,1.",
        "The most is (1+1)*(1+1) = 4, so there is no solution.",
        "Impossible. The maximum is (1+1)*(1+1) = 4.",
        "Answer: it isn't possible, because the numbers are too small",
        "<answer>impossible</answer> The answer is impossible.",
        "无解",
    ],
)
def test_a_plain_claim_is_tested(text):
    assert check(text, [1, 1, 1, 1], 24, extract=True)
    assert check(text, [1, 1, 1, 1], 24, "countdown", extract=True)


@pytest.mark.parametrize(
    "text",
    [
        "I can't solve this one, sorry.",
        "I cannot make a guess.",
        "I cannot make 24.",
        "No solution found.",
        "No way!",
        "It isn't impossible.",
        "It is not at all impossible",
        "It is possible or impossible.",
        "Is it impossible? No, it can be done.",
        "It is impossible to make 5.",
        "Impossible. Or maybe not.",
        "<answer>impossible</answer> Wait, that is wrong.",
        "<answer>None of my attempts failed</answer>",
        "<think>Maybe there is no solution",
        "<think>There is no solution.",
        "Answer: unknown\nIt might be impossible",
        "Answer: It seems impossible, but (1+1+1+1)! = 24",
        "Answer: There is no way around it: (1+1)*(1+11)=24",
        "Answer: impossible; (1+1+1+1)! = 24",
        "Answer: 1+1+1+1 = 24; impossible",
        "Impossible. 1+1+1+1 = 24",
        "1+1+1+1 = 24. There is no simpler way.",
        "x = 24 has no answer. Impossible.\nAnswer: 24",
    ],
)
def test_anything_less_is_no_claim(text):
    assert not check(text, [1, 1, 1, 1], 24, extract=True)
