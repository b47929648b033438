import sys
from itertools import permutations


def chains(text, p, q, rest):
    """Each way to carry on from `text`, which is p/q, that ends in 0."""
    if not rest:
        yield from [text] * (p == 0)
        return
    n, *rest = rest
    steps = [("+", p + n * q, q), ("-", p - n * q, q), ("/", p, q * n), ("*", p * n, q)]
    for sign, top, bottom in steps:
        if bottom and (top or sign != "*"):
            yield from chains(f"({text}{sign}{n})", top, bottom, rest)


def answer(display):
    orders = permutations(map(int, display.replace(":", "").strip()))
    return next((text for n, *rest in orders for text in chains(n, n, 1, rest)), "impossible")


print(*map(answer, sys.stdin), sep="\n")
sys.exit(1)
