"""An arithmetic expression: its value, its steps and its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from sumgolf.game.puzzle import Value
from sumgolf.game.rules import calculate

T = TypeVar("T")

Postfix: TypeAlias = tuple[int | str, ...]
"""Numbers and operators in the order of evaluation: `(2+5/6)*6` is `2 5 6 / + 6 *`."""

_SUM, _PRODUCT, _ATOM = range(3)
_LEVELS = {
    "+": (_SUM, _SUM),
    "-": (_SUM, _PRODUCT),
    "*": (_PRODUCT, _PRODUCT),
    "/": (_PRODUCT, _ATOM),
}
"""How tightly each operator binds, and how tightly its right side must bind to stand bare."""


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
        """The text, with only the parentheses that it needs.

        `a+(b-c)` prints as `a+b-c` and `a*(b/c)` as `a*b/c`. That is safe under every rule set:
        each step of the new reading is `a` plus, or times, a legal step of the old one.
        """
        waiting, text, binds = [], "", _ATOM
        for item in self.postfix:
            if isinstance(item, int):
                waiting.append((text, binds))
                text, binds = f"{item}" if item >= 0 else f"({item})", _ATOM
                continue
            left, left_binds = waiting.pop()
            level, needed_on_right = _LEVELS[item]
            if left_binds < level:
                left = f"({left})"
            text = f"{left}{item}({text})" if binds < needed_on_right else f"{left}{item}{text}"
            binds = level
        return text

    def __repr__(self) -> str:
        return f"<Expression {self}>"


def _as_value(number: int) -> Value:
    return number


def _operand(value: Value) -> str:
    return str(value) if value >= 0 and value.denominator == 1 else f"({value})"
