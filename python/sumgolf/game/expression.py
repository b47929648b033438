"""An arithmetic expression: its value, its steps and its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar

from sumgolf.game.operators import OPERATORS, Operator, calculate
from sumgolf.game.parser import parse, tokenize
from sumgolf.game.puzzle import Value
from sumgolf.game.rules import Rules

T = TypeVar("T")

Postfix: TypeAlias = tuple[int | str, ...]
"""Numbers and operators in the order of evaluation: `(2+5/6)*6` is `2 5 6 / + 6 *`."""

_NUMBER = Operator("", 1, 1 << 20, lambda number: number)  # binds tighter than any operator


class Step(NamedTuple):
    """One operation and its result. A unary one has no `right`."""

    left: Value
    operator: str
    right: Value | None
    result: Value

    def __str__(self) -> str:
        return f"{step_text(self.left, self.operator, self.right)} = {self.result}"


@dataclass(frozen=True, slots=True, repr=False)
class Expression:
    """Numbers joined by operators. It is kept flat, so it is cheap to build, hash and pickle."""

    postfix: Postfix
    _regroups: ClassVar[bool] = True

    def fold(self, leaf: Callable[[int], T], node: Callable[..., T]) -> T:
        """Reduce the tree from its leaves up: `node(left, operator, right)`, or no `right`."""
        return _folded(self.postfix, leaf, node)[0]

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers used, from left to right."""
        return tuple(item for item in self.postfix if not isinstance(item, str))

    @property
    def value(self) -> Value:
        """The exact value: an `int` if it is whole, else a `Fraction`."""
        return self.fold(_NUMBER.function, calculate)

    def steps(self) -> list[Step]:
        """The operations, each after those that it depends on."""
        steps: list[Step] = []

        def record(left: Value, operator: str, right: Value | None = None) -> Value:
            steps.append(Step(left, operator, right, calculate(left, operator, right)))
            return steps[-1].result

        self.fold(_NUMBER.function, record)
        return steps

    def obeys(self, rules: Rules) -> bool:
        """Whether every step is legal."""
        try:
            self.fold(_NUMBER.function, lambda left, name, *right: rules.step(name, left, *right))
        except ArithmeticError:
            return False
        return True

    def __str__(self) -> str:
        """The text, with only the brackets that it needs: `a+(b-c)` prints as `a+b-c`."""
        waiting, text, top = [], "", _NUMBER
        for place, item in enumerate(self.postfix):
            if not isinstance(item, str):
                waiting.append((text, top))
                text, top = f"{item}" if item >= 0 else f"({item})", _NUMBER
                continue
            operator = OPERATORS[item]
            if operator.arity == 1:
                text = _unary_text(operator, text, top)
            else:
                left, left_top = waiting.pop()
                if left_top is not _NUMBER and not _stands_bare(left_top, operator, "left"):
                    left = f"({left})"
                bare = top is _NUMBER or _stands_bare(top, operator, "right")
                if not (bare or (operator.associative and self._may_regroup(place, top, text))):
                    text = f"({text})"
                text = f"{left}{operator.symbol}{text}"
            top = operator
        return text

    def __repr__(self) -> str:
        return f"<Expression {self}>"

    def _may_regroup(self, place: int, right_top: Operator, right: str) -> bool:
        """Whether `a*(b/c)`, or its like, at this place may be read as `(a*b)/c`.

        Each step of the new reading is `a` plus, or times, a legal step of the old one. Only two
        rules can object to that: one against dividing a zero, and a bound on the digits.
        """
        name = str(self.postfix[place])
        if not (self._regroups and _are_peers(right_top, OPERATORS[name])):
            return False
        if name != "*" or "/" not in right:
            return True
        try:
            return _folded(self.postfix[:place], _NUMBER.function, calculate)[-2] != 0
        except ArithmeticError:
            return True


class _Grouped(Expression):
    """An expression whose text keeps the grouping of its tree."""

    __slots__ = ()
    _regroups = False


def as_answer(postfix: Postfix, rules: Rules) -> Expression:
    """A legal expression, whose text is legal too, even under a bound on the digits."""
    plain = Expression(postfix)
    if rules.bound is None or read_expression(str(plain)).obeys(rules):
        return plain
    return _Grouped(postfix)


def read_expression(text: str) -> Expression:
    """The expression in a text that `verify` has accepted."""
    terms = parse(tokenize(text))
    return Expression(tuple(term if isinstance(term, str) else int(term.value) for term in terms))


def step_text(
    left: Value, operator: str, right: Value | None, show: Callable[[Value], str] = str
) -> str:
    """One operation, such as `8 / (1/3)`."""

    def operand(value: Value) -> str:
        return show(value) if value >= 0 and value.denominator == 1 else f"({show(value)})"

    if right is None:
        return _unary_text(OPERATORS[operator], show(left), _NUMBER, operand(left) == show(left))
    return f"{operand(left)} {OPERATORS[operator].symbol} {operand(right)}"


def _folded(postfix: Postfix, leaf: Callable[[int], T], node: Callable[..., T]) -> list[T]:
    stack: list[T] = []
    for item in postfix:
        if not isinstance(item, str):
            stack.append(leaf(item))
        elif OPERATORS[item].arity == 1:
            stack[-1] = node(stack[-1], item)
        else:
            right = stack.pop()
            stack[-1] = node(stack[-1], item, right)
    return stack


def _are_peers(inner: Operator, outer: Operator) -> bool:
    return inner.arity == 2 and inner.symbol in outer.peers


def _stands_bare(inner: Operator, outer: Operator, side: str) -> bool:
    """Whether an operand needs no brackets. A sign never follows another operator: `2*(-x)`."""
    if inner.precedence > outer.precedence:
        return side == "left" or inner.arity == 2 or inner.symbol != "-"
    return side == outer.side and (inner is outer or _are_peers(inner, outer))


def _unary_text(operator: Operator, operand: str, top: Operator, plain: bool = True) -> str:
    """A word takes brackets, as `sqrt(4)`; so does a repeated symbol, as `(3!)!`."""
    word = operator.symbol.isalpha()
    if word and top is _NUMBER:
        operand = operand.strip("()")
    if word or not plain or top.precedence <= operator.precedence:
        operand = f"({operand})"
    return operator.symbol + operand if operator.side == "right" else operand + operator.symbol
