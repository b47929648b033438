"""The options that say which puzzles exist: the cards, the size of a hand, targets and rules."""

import functools
from collections.abc import Callable

import click

from sumgolf.game.cards import CardPool, Targets, as_game, as_pool, as_targets, usual_game
from sumgolf.game.rules import Rules
from sumgolf.limits import MAX_NUMBERS
from sumgolf_harness.cli.options import Command, rules_options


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
        help="Cards in a hand.  [default: 4]",
    )
    @click.option(
        "--target",
        "-t",
        type=as_targets,
        metavar="TARGET",
        help="A target, or a range such as 100-999.  [default: 24]",
    )
    @rules_options(None)
    @functools.wraps(command)
    def with_pool(
        cards: CardPool,
        size: int | None,
        target: Targets | None,
        rules: Callable[[str], Rules],
        **options: object,
    ) -> object:
        *_, usual_rules = usual_game(cards)
        game = as_game(cards, size, target, rules(usual_rules))
        return command(**game._asdict(), **options)

    return with_pool
