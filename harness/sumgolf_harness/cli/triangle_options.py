"""The options that say which triangle is meant."""

import functools
import re

import click

from sumgolf.triangle import Triangle
from sumgolf.triangle.shape import Shape
from sumgolf_harness.cli.options import Command


def side_lengths(text: str) -> tuple[int, int, int]:
    """Slots on the left side, the right side and the base, from `4,4,5`; `7` is `7,7,7`."""
    words = re.split(r"\s*[,x]\s*|\s+", text.strip())
    if not all(re.fullmatch(r"[+-]?[0-9]+", word) for word in words):
        raise ValueError(f"{text!r} is not three whole numbers such as 4,4,5, or one for all sides")
    shape = Shape.of([int(word) for word in words] * (3 if len(words) == 1 else 1))
    return shape.left, shape.right, shape.base


def triangle_options(command: Command) -> Command:
    """Add --sides and --first, which reach the command as `triangle`."""
    usual = Triangle()

    @click.option(
        "--sides",
        type=side_lengths,
        default=",".join(map(str, usual.sides)),
        show_default=True,
        metavar="LEFT,RIGHT,BASE",
        help="Slots on each side, corners included. One number serves for all three.",
    )
    @click.option(
        "--first",
        type=int,
        default=usual.first,
        show_default=True,
        help="The least of the consecutive integers to place.",
    )
    @functools.wraps(command)
    def with_triangle(sides: tuple[int, int, int], first: int, **options: object) -> object:
        return command(triangle=Triangle(sides, first), **options)

    return with_triangle
