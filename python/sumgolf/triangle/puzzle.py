"""The triangle puzzle: where its slots lie, which arrangements are the same, and its numbers.

   a
  b j        An arrangement lists its slots from the apex down the left side,
 c   i       along the base, and up the right side.
d e f g h
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import factorial, prod
from typing import TypeAlias

from sumgolf.errors import InputError
from sumgolf.limits import MAX_DIGITS

Arrangement: TypeAlias = tuple[int, ...]
Numbers: TypeAlias = Sequence[int]

MAX_SIDE = 200


@dataclass(frozen=True, slots=True)
class Shape:
    """How many slots each side has, corners included."""

    left: int
    right: int
    base: int

    def __post_init__(self) -> None:
        for name, slots in (
            ("left side", self.left),
            ("right side", self.right),
            ("base", self.base),
        ):
            if not isinstance(slots, int):
                raise InputError(f"the {name} needs a whole number of slots, not {slots!r}")
            if slots < 2:
                raise InputError(f"the {name} needs at least 2 slots, for its corners, not {slots}")
            if slots > MAX_SIDE:
                raise InputError(f"the {name} has more slots than the limit of {MAX_SIDE}")

    @classmethod
    def of(cls, sides: Sequence[int]) -> "Shape":
        """The shape with these sides: left, right, base."""
        if len(sides) != 3:
            raise InputError(f"a triangle has 3 sides (left, right, base), not {len(sides)}")
        return cls(*sides)

    @property
    def slots(self) -> int:
        """How many numbers the triangle holds."""
        return self.left + self.right + self.base - 3

    @property
    def interiors(self) -> tuple[int, int, int]:
        """How many slots lie between the corners of the left side, the right side and the base."""
        return self.left - 2, self.right - 2, self.base - 2

    @property
    def symmetries(self) -> int:
        """How many rotations and reflections leave the shape as it is."""
        return factorial(4 - len({self.left, self.right, self.base}))

    @property
    def class_size(self) -> int:
        """How many arrangements each canonical member stands for."""
        return self.symmetries * prod(map(factorial, self.interiors))

    def sides_of(self, slots: Arrangement) -> tuple[Arrangement, Arrangement, Arrangement]:
        """The left and the right side, each from the top, and the base from the left."""
        left, right = self.left - 1, self.left + self.base - 2
        return slots[: left + 1], slots[:1] + slots[: right - 1 : -1], slots[left : right + 1]

    def side_sum(self, slots: Arrangement) -> int:
        """What each side of a solution adds up to."""
        return sum(slots[: self.left])

    def is_balanced(self, slots: Arrangement) -> bool:
        """Whether the three sides have the same sum."""
        left, right, base = self.sides_of(slots)
        return sum(left) == sum(right) == sum(base)

    def is_canonical(self, slots: Arrangement) -> bool:
        """Whether an arrangement is the one that stands for its class."""
        left, right, base = sides = self.sides_of(slots)
        ascending = all(list(side[1:-1]) == sorted(side[1:-1]) for side in sides)
        return ascending and self.are_least(left[0], base[0], right[-1])

    def are_least(self, apex: int, left: int, right: int) -> bool:
        """Whether no symmetry lowers the corners. Two that face equal sides can change places."""
        return (
            (apex < left or self.base != self.right)
            and (apex < right or self.base != self.left)
            and (left < right or self.right != self.left)
        )

    def least_corners(self, three: Numbers) -> Iterator[tuple[int, int, int]]:
        """Each canonical way to put three numbers at the apex, the left and the right corner."""
        return ((a, b, c) for a, b, c in permutations(three) if self.are_least(a, b, c))


def arrangement(corners: Numbers, left: Numbers, right: Numbers, base: Numbers) -> Arrangement:
    """The slots, from the corners (apex, left, right) and the interiors (from the top or left)."""
    return (corners[0], *left, corners[1], *base, corners[2], *reversed(right))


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
