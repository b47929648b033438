"""Four ways to list the canonical members, each one idea beyond the one before.

The numbers come distinct and ascending. A candidate is a placement, whole or partial, that a
method tests against a sum.
"""

from collections.abc import Iterator
from itertools import combinations, permutations
from math import comb, factorial, perm

from sumgolf.triangle.effort import Effort
from sumgolf.triangle.puzzle import Arrangement, Numbers, Shape, arrangement


def naive(shape: Shape, numbers: Numbers, effort: Effort) -> Iterator[Arrangement]:
    """Try every permutation."""
    for slots in effort.examine(effort.stages(permutations(numbers), factorial(shape.slots))):
        if shape.is_balanced(slots) and shape.is_canonical(slots):
            yield slots


def pruned(shape: Shape, numbers: Numbers, effort: Effort) -> Iterator[Arrangement]:
    """Fill one side after another, and stop as soon as two differ."""
    lefts = permutations(numbers, shape.left)
    for left in effort.stages(lefts, perm(shape.slots, shape.left)):
        side_sum, rest = sum(left), _without(numbers, left)
        for right in effort.examine(permutations(rest, shape.right - 1)):
            if left[0] + sum(right) == side_sum:
                for base in effort.examine(permutations(_without(rest, right))):
                    slots = left + base + right
                    if shape.is_balanced(slots) and shape.is_canonical(slots):
                        yield slots


def symmetric(shape: Shape, numbers: Numbers, effort: Effort) -> Iterator[Arrangement]:
    """Generate only canonical members: the least corners, and each interior as a set."""
    for three in effort.stages(combinations(numbers, 3), comb(shape.slots, 3)):
        inner = _without(numbers, three)
        for corners in shape.least_corners(three):
            _, left_corner, right_corner = corners
            for left in combinations(inner, shape.left - 2):
                below_apex, rest = sum(left) + left_corner, _without(inner, left)
                for right in effort.examine(combinations(rest, shape.right - 2)):
                    if sum(right) + right_corner == below_apex:
                        slots = arrangement(corners, left, right, _without(rest, right))
                        if shape.is_balanced(slots):
                            yield slots


def algebraic(shape: Shape, numbers: Numbers, effort: Effort) -> Iterator[Arrangement]:
    """Choose the corners first: three times the side sum is the total plus the corners."""
    total, sizes = sum(numbers), shape.interiors
    for three in effort.examine(effort.stages(combinations(numbers, 3), comb(shape.slots, 3))):
        side_sum, remainder = divmod(total + sum(three), 3)
        if remainder == 0:
            inner = _without(numbers, three)
            for corners in shape.least_corners(three):
                apex, left, right = corners
                sums = side_sum - apex - left, side_sum - apex - right, side_sum - left - right
                for interiors in _partitions(inner, sizes, sums, effort):
                    yield arrangement(corners, *interiors)


def _partitions(
    numbers: Numbers, sizes: Numbers, sums: Numbers, effort: Effort
) -> Iterator[list[Numbers]]:
    """Splits into three parts of given sizes and sums. The largest part is what is left over."""
    short, middle, long = sorted(range(3), key=lambda part: sizes[part])
    for first in _subsets(numbers, sizes[short], sums[short], effort):
        rest = _without(numbers, first)
        for second in _subsets(rest, sizes[middle], sums[middle], effort):
            parts = {short: first, middle: second, long: _without(rest, second)}
            yield [parts[0], parts[1], parts[2]]


def _subsets(numbers: Numbers, size: int, total: int, effort: Effort) -> Iterator[tuple[int, ...]]:
    """The subsets of a size with a given sum, each ascending."""
    if size == 0:
        if total == 0:
            yield ()
    elif size == 1:
        if total in numbers:
            yield (total,)
    else:
        most_of_rest = sum(numbers[1 - size :])
        for index in effort.examine(range(len(numbers) - size + 1)):
            if sum(numbers[index : index + size]) > total:
                break
            least = numbers[index]
            if least + most_of_rest >= total:
                for rest in _subsets(numbers[index + 1 :], size - 1, total - least, effort):
                    yield (least, *rest)


def _without(numbers: Numbers, used: Numbers) -> tuple[int, ...]:
    """The numbers that are still free, in order."""
    return tuple([number for number in numbers if number not in used])
