"""An arithmetic expression: its value, its steps and its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from sumgolf.target.puzzle import Value
from sumgolf.target.rules import calculate

T = TypeVar("T")

Postfix: TypeAlias = tuple[int | str, ...]
"""Numbers and operators in the order of evaluation: `(2+5/6)*6` is `2 5 6 / + 6 *`."""

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_ATOM = 3


class Step(NamedTuple):
    """One operation and its result."""

    left: Value
    operator: str
    right: Value
    result: Value

    def __str__(self) -> str:
        return f"{_operand(self.left)} {self.operator} {_operand(self.right)} = {self.result}"


@dataclass(frozen=True, slots=True, repr=False)
class Expression:
    """Integers joined by + - * /. It is kept flat, so it is cheap to build, hash and pickle."""

    postfix: Postfix

    def fold(self, leaf: Callable[[int], T], node: Callable[[T, str, T], T]) -> T:
        """Reduce the tree from its leaves up, left to right."""
        stack: list[T] = []
        for item in self.postfix:
            if isinstance(item, str):
                right = stack.pop()
                stack[-1] = node(stack[-1], item, right)
            else:
                stack.append(leaf(item))
        return stack[0]

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers used, from left to right."""
        return tuple(item for item in self.postfix if isinstance(item, int))

    @property
    def value(self) -> Value:
        """The exact value: an `int` if it is whole, else a `Fraction`."""
        return self.fold(_as_value, calculate)

    def steps(self) -> list[Step]:
        """The operations, each after those that it depends on."""
        steps: list[Step] = []

        def record(left: Value, operator: str, right: Value) -> Value:
            steps.append(Step(left, operator, right, calculate(left, operator, right)))
            return steps[-1].result

        self.fold(_as_value, record)
        return steps

    def __str__(self) -> str:
        return self.fold(_print_number, _print_step)[0]

    def __repr__(self) -> str:
        return f"<Expression {self}>"


def _as_value(number: int) -> Value:
    return number


def _operand(value: Value) -> str:
    return str(value) if value >= 0 and value.denominator == 1 else f"({value})"


def _print_number(number: int) -> tuple[str, int]:
    return (str(number) if number >= 0 else f"({number})"), _ATOM


def _print_step(left: tuple[str, int], operator: str, right: tuple[str, int]) -> tuple[str, int]:
    """Join two texts, each with its precedence, adding only the parentheses needed.

    `a+(b-c)` prints as `a+b-c` and `a*(b/c)` as `a*b/c`. That is safe under every rule set: each
    step of the new reading is `a` plus, or times, a legal step of the old one.
    """
    level = _PRECEDENCE[operator]
    first = left[0] if left[1] >= level else f"({left[0]})"
    bare = right[1] > level or (right[1] == level and operator in "+*")
    return f"{first}{operator}{right[0]}" if bare else f"{first}{operator}({right[0]})", level
