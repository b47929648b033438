"""The rules of each game, as values."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from sumgolf.errors import InputError
from sumgolf.game.puzzle import Value, simplest

Use: TypeAlias = Literal["all", "any"]
Steps: TypeAlias = Literal["rational", "integer", "positive"]

OPERATORS = ("+", "-", "*", "/")


def calculate(left: Value, operator: str, right: Value) -> Value:
    """One exact step. Division by zero raises ZeroDivisionError."""
    if operator == "+":
        return simplest(left + right)
    if operator == "-":
        return simplest(left - right)
    if operator == "*":
        return simplest(left * right)
    return simplest(Fraction(left, right))


@dataclass(frozen=True, slots=True)
class Rules:
    """Which of the numbers an answer uses, and which steps it may take."""

    use: Use = "all"
    steps: Steps = "rational"
    zero_factor: bool = True
    zero_numerator: bool = True

    def __post_init__(self) -> None:
        for field, value, choices in ("use", self.use, Use), ("steps", self.steps, Steps):
            if value not in get_args(choices):
                raise InputError(f"{field} is one of {', '.join(get_args(choices))}, not {value!r}")

    def admits(self, value: Value) -> bool:
        """Whether a number, or the result of a step, may take part."""
        if self.steps == "rational":
            return True
        return value.denominator == 1 and (self.steps == "integer" or value > 0)

    def objection(self, left: Value, operator: str, right: Value) -> str | None:
        """What is wrong with a step, or None if it is legal."""
        if operator == "/" and right == 0:
            return "divides by zero"
        if operator == "/" and left == 0 and not self.zero_numerator:
            return "has zero as a numerator"
        if operator == "*" and 0 in (left, right) and not self.zero_factor:
            return "multiplies by zero"
        if self.steps != "rational" and not self.admits(calculate(left, operator, right)):
            return "is not an integer" if self.steps == "integer" else "is not a positive integer"
        return None


CLASSIC = Rules()
CLOCK = Rules(zero_factor=False)
CLOCK_STRICT = Rules(zero_factor=False, zero_numerator=False)
COUNTDOWN = Rules(use="any", steps="positive")

RULE_SETS = {
    "classic": CLASSIC,
    "clock": CLOCK,
    "clock-strict": CLOCK_STRICT,
    "countdown": COUNTDOWN,
}


def as_rules(rules: Rules | str) -> Rules:
    """A rule set, given as a value or by name."""
    if isinstance(rules, Rules):
        return rules
    if rules not in RULE_SETS:
        raise InputError(f"no rules are named {rules!r}; choose from {', '.join(RULE_SETS)}")
    return RULE_SETS[rules]
