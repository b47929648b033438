"""The options that say which puzzles exist: the cards, the size of a hand, targets and rules."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import click

from sumgolf.limits import MAX_NUMBERS
from sumgolf.target.pools import Pool, Targets, as_pool, as_targets
from sumgolf.target.rules import Rules
from sumgolf_harness.cli.options import Command, rules_options


class _Game(NamedTuple):
    """What a choice of cards implies, where the other options are not given."""

    size: int
    targets: str
    rules: str


_TWENTY_FOUR = _Game(4, "24", "classic")
_COUNTDOWN = _Game(6, "100-999", "countdown")


def pool_options(command: Command) -> Command:
    """Add --cards, --size, --target and the rules: `pool`, `size`, `targets` and `rules`."""

    @click.option(
        "--cards",
        type=as_pool,
        default="1-13",
        show_default=True,
        metavar="CARDS",
        help="A range or a list, dealt with repeats; 1-10x2,25,50 counts the copies; countdown is "
        "that game's tiles, and brings its size, targets and rules.",
    )
    @click.option(
        "--size",
        type=click.IntRange(1, MAX_NUMBERS),
        metavar="N",
        help=f"Cards in a hand.  [default: {_TWENTY_FOUR.size}]",
    )
    @click.option(
        "--target",
        type=as_targets,
        metavar="TARGET",
        help=f"A target, or a range such as 100-999.  [default: {_TWENTY_FOUR.targets}]",
    )
    @rules_options(None)
    @functools.wraps(command)
    def with_pool(
        cards: Pool,
        size: int | None,
        target: Targets | None,
        rules: Callable[[str], Rules],
        **options: object,
    ) -> object:
        game = _COUNTDOWN if cards == as_pool("countdown") else _TWENTY_FOUR
        size = size or game.size
        if size > sum(cards.copies):
            raise click.UsageError(f"--size is {size}, but --cards holds only {sum(cards.copies)}")
        targets = target or as_targets(game.targets)
        return command(pool=cards, size=size, targets=targets, rules=rules(game.rules), **options)

    return with_pool
