"""The triangle puzzle: a shape, and the consecutive integers that fill it."""

from dataclasses import dataclass

from sumgolf.errors import InputError
from sumgolf.limits import MAX_DIGITS
from sumgolf.triangle.shape import Arrangement, Shape


@dataclass(frozen=True, slots=True)
class Triangle:
    """The slots on each side (left, right, base), and the least of the numbers to place."""

    sides: tuple[int, int, int] = (4, 4, 5)
    first: int = 0

    def __post_init__(self) -> None:
        Shape.of(self.sides)
        if not isinstance(self.first, int):
            raise InputError(f"the first number must be an integer, not {self.first!r}")
        if abs(self.first) >= 10**MAX_DIGITS:
            raise InputError(f"the first number has more digits than the limit of {MAX_DIGITS}")

    @property
    def shape(self) -> Shape:
        """Its slots and symmetries."""
        return Shape.of(self.sides)

    @property
    def numbers(self) -> range:
        """The numbers to place."""
        return range(self.first, self.first + self.shape.slots)

    def flaw(self, slots: Arrangement) -> str | None:
        """Why an arrangement is not the canonical member of a class of solutions, if it is not."""
        if sorted(slots) != list(self.numbers):
            return f"it does not hold each of {self.numbers[0]} to {self.numbers[-1]} once"
        if not self.shape.is_balanced(slots):
            return "its sides add up to {}, {} and {}".format(*map(sum, self.shape.sides_of(slots)))
        if not self.shape.is_canonical(slots):
            return "it is not the canonical member of its class"
        return None
