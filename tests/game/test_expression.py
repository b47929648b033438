import ast
import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sumgolf import Expression, InputError
from sumgolf.game.operators import OPERATORS

postfixes = st.recursive(
    st.integers(-9, 9).map(lambda number: (number,)),
    lambda parts: st.tuples(parts, parts, st.sampled_from("+-*/")).map(
        lambda step: (*step[0], *step[1], step[2])
    ),
    max_leaves=8,
)


def expression(postfix):
    return Expression(tuple(word if word in OPERATORS else int(word) for word in postfix.split()))


def python_reading(node):
    """The exact value of a text, as Python's own parser groups it."""
    if isinstance(node, ast.Constant):
        return Fraction(node.value)
    if isinstance(node, ast.UnaryOp):
        return -python_reading(node.operand)
    method = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv"}[type(node.op)]
    return getattr(python_reading(node.left), f"__{method}__")(python_reading(node.right))


@pytest.mark.parametrize(
    ("postfix", "text"),
    [
        pytest.param("2 5 6 / + 6 *", "(2+5/6)*6", id="sum under a product"),
        pytest.param("1 2 3 - +", "1+2-3", id="plus needs none"),
        pytest.param("1 2 3 / *", "1*2/3", id="times needs none"),
        pytest.param("1 2 3 + -", "1-(2+3)", id="minus keeps them"),
        pytest.param("1 2 3 * /", "1/(2*3)", id="division keeps them"),
        pytest.param("1 2 / 3 /", "1/2/3", id="left grouping"),
        pytest.param("0 2 3 / *", "0*(2/3)", id="regrouping would divide a zero"),
        pytest.param("4 4 - 2 3 / 5 * *", "(4-4)*(2/3*5)", id="or a computed one"),
        pytest.param("5 4 - 2 3 / *", "(5-4)*2/3", id="but no other difference"),
        pytest.param("2 3 2 ^ ^", "2^3^2", id="powers group to the right"),
        pytest.param("2 3 ^ 2 ^", "(2^3)^2", id="and not to the left"),
        pytest.param("2 2 ^ neg", "-2^2", id="a power binds tighter than a sign"),
        pytest.param("2 3 neg *", "2*(-3)", id="no sign after an operator"),
        pytest.param("3 factorial factorial", "(3!)!", id="no double factorial"),
        pytest.param("4 sqrt factorial", "sqrt(4)!", id="a word takes brackets"),
        pytest.param("-3 4 *", "(-3)*4", id="negative number"),
        pytest.param("-3", "(-3)", id="negative number alone"),
    ],
)
def test_prints_only_the_parentheses_needed(postfix, text):
    assert str(expression(postfix)) == text


@given(postfixes)
def test_the_text_reads_back_to_the_same_value(postfix):
    made = Expression(postfix)
    try:
        value = made.value
    except ZeroDivisionError:
        return
    assert python_reading(ast.parse(str(made), mode="eval").body) == value


def test_steps_come_in_order_of_evaluation():
    steps = expression("2 5 6 / + -6 *").steps()
    assert list(map(str, steps)) == ["5 / 6 = 5/6", "2 + (5/6) = 17/6", "(17/6) * (-6) = -17"]


def test_a_whole_value_is_an_int():
    assert type(expression("8 3 8 3 / - /").value) is int


@pytest.mark.parametrize("use", [str, Expression.steps, lambda made: made.value])
def test_an_unknown_operator_is_an_error(use):
    with pytest.raises(InputError, match="'%' is not an operator"):
        use(Expression((2, 3, "%")))


def test_pickles():
    assert pickle.loads(pickle.dumps(expression("1 2 +"))) == expression("1 2 +")
