"""One solver of value tables, and the ways to get it wrong. Each is `function(numbers, target)`."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from operator import eq


def exact(a, b):
    yield from (("+", a + b), ("-", a - b), ("*", a * b))
    if b:
        yield "/", Fraction(a, b) if a % b else a // b


def solver(number=int, steps=exact, same=eq, hands=lambda hand: [hand], split=lambda a, b: True):
    def made(hand):
        if len(hand) == 1:
            yield number(hand[0]), f"({hand[0]})"
        for part in {part for size in range(1, len(hand)) for part in combinations(hand, size)}:
            rest = list(hand)
            for each in part:
                rest.remove(each)
            if split(part, rest):
                for a, left in table(part).items():
                    for b, right in table(tuple(rest)).items():
                        yield from ((value, (left, sign, right)) for sign, value in steps(a, b))

    table = cache(lambda hand: dict(made(hand)))

    def text(tree):
        return tree if isinstance(tree, str) else f"({text(tree[0])}{tree[1]}{text(tree[2])})"

    def solve(numbers, target):
        table.cache_clear()
        found = (tree for hand in hands(tuple(sorted(numbers))) for tree in made(hand))
        return next((text(tree) for value, tree in found if same(value, target)), None)

    return solve


def real(a, b):
    return [("+", a + b), ("-", a - b), ("*", a * b)] + ([("/", a / b)] if b else [])


def rounding_down(a, b):
    return [("+", a + b), ("-", a - b), ("*", a * b)] + ([("/", a // b)] if b else [])


def only(test):
    return lambda a, b: (step for step in exact(a, b) if test(step[1]))


def wrapped(value, bits):
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half if value.denominator == 1 else value


def wrapping(bits):
    return solver(steps=lambda a, b: ((sign, wrapped(v, bits)) for sign, v in exact(a, b)))


def parts(hand):
    return (part for size in range(len(hand), 0, -1) for part in combinations(hand, size))


right = solver()
exact_floats = solver(float, real, lambda value, target: value == float(target))
loose_floats = solver(float, real, lambda value, target: abs(value - target) < 1e-3)
integer_division = solver(steps=rounding_down)
no_fractions = solver(steps=only(lambda value: value.denominator == 1))
no_negative_steps = solver(steps=only(lambda value: value >= 0))
no_step_of_zero = solver(steps=only(bool))
never_two_pairs = solver(split=lambda a, b: min(len(a), len(b)) == 1)
only_from_the_left = solver(split=lambda a, b: len(b) == 1)
reuses_a_number = solver(hands=lambda hand: [hand, (hand[0], *hand[:-1])])
leaves_numbers_out = solver(hands=parts)
repeats_as_one = solver(hands=lambda hand: [tuple(sorted(set(hand)))])
divides_by_zero = solver(steps=lambda a, b: [*exact(a, b), *([] if b else [("/", 0)])])
overflows_32_bits = wrapping(32)
overflows_64_bits = wrapping(64)
never_a_pair_and_a_triple = solver(split=lambda a, b: {len(a), len(b)} != {2, 3})
never_divides_by_a_fraction = solver(
    steps=lambda a, b: (step for step in exact(a, b) if step[0] != "/" or b.denominator == 1)
)
