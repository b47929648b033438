import pytest

from sumgolf.checking import read_expression, verify
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("(-3)*8-2", "correct", id="as printed"),
        pytest.param(" ( ( - 3 )\t* (8) ) -2 ", "correct", id="spare spaces and parentheses"),
        pytest.param("-3*8-2", "unreadable", id="a bare negative first"),
        pytest.param("8*-3-2", "unreadable", id="a bare negative later"),
        pytest.param("(-3*8)-2", "unreadable", id="a negative that shares its parentheses"),
        pytest.param("+8*(-3)-2", "unreadable", id="a plus sign"),
        pytest.param("(-3)×8-2", "unreadable", id="not ASCII"),
        pytest.param("[(-3)*8]-2", "unreadable", id="brackets"),
        pytest.param("(-3)*8.0-2", "unreadable", id="a decimal"),
        pytest.param("(-3)*8-2=-26", "unreadable", id="a claimed value"),
        pytest.param("(-3)*8\n-2", "unreadable", id="two lines"),
        pytest.param("impossible", "unreadable", id="a word"),
        pytest.param("(-3)*8+(-2)", "illegal-step", id="negation"),
        pytest.param("(-3)**2-8", "illegal-step", id="a power"),
        pytest.param("(-3)*08-2", "wrong-numbers", id="a leading zero"),
        pytest.param("2-8*3", "wrong-numbers", id="the sign dropped"),
        pytest.param("(-3)*8+2", "wrong-value", id="another value"),
    ],
)
def test_verify(text, expected):
    assert verify(text, Puzzle((-3, 2, 8), -26), CLASSIC).name == expected


def test_read_expression_drops_what_is_spare():
    assert str(read_expression("((( - 3) * (8)) - 2)")) == "(-3)*8-2"
