from collections import defaultdict
from functools import cache
from itertools import permutations

import pytest


@cache
def _brute_force(sides, numbers):
    """(solutions, canonical members), by grouping every balanced permutation into its class."""
    left, right, base = sides
    classes = defaultdict(list)
    for slots in permutations(numbers):
        ring = (*slots, slots[0])
        lines = ring[:left], ring[left - 1 : left + base - 1], ring[-right:][::-1]
        if sum(lines[0]) == sum(lines[1]) == sum(lines[2]):
            kind = frozenset((frozenset((x[0], x[-1])), frozenset(x[1:-1])) for x in lines)
            corners = slots[0], lines[1][0], lines[1][-1]
            classes[kind].append((corners, lines, slots))
    return sum(map(len, classes.values())), {min(each)[-1] for each in classes.values()}


@pytest.fixture(scope="session")
def brute_force():
    return _brute_force
