"""The options that say which puzzles exist: the cards, the size of a hand, targets and rules."""

import re

import click

from sumgolf.game.cards import as_game, as_pool, as_targets, usual_game
from sumgolf.limits import MAX_NUMBERS
from sumgolf_harness.cli.options import option_group, rules_options

_cards = click.option(
    "--cards",
    type=as_pool,
    default="1-13",
    metavar="CARDS",
    help="A range or a list, dealt with repeats; 1-10x2,25,50 counts the copies; countdown is "
    "that game's tiles, and brings its size, targets and rules.",
)
_target = click.option(
    "--target",
    "-t",
    type=as_targets,
    metavar="TARGET",
    help="A target, or a range such as 100-999.  [default: 24]",
)


def _sizes(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,9})(?:(?:-|\.\.)([0-9]{1,9}))?", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= MAX_NUMBERS:
        raise ValueError(f"{text!r} is not a size from 1 to {MAX_NUMBERS}, or a range such as 3-4")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


game_options = option_group(
    "game",
    lambda cards, size, target, rules: as_game(cards, size, target, rules(usual_game(cards)[-1])),
    _cards,
    click.option(
        "--size",
        type=click.IntRange(1, MAX_NUMBERS),
        metavar="N",
        help="Cards in a hand.  [default: 4]",
    ),
    _target,
    rules_options(None),
)

games_options = option_group(
    "games",
    lambda cards, size, target, rules: [
        as_game(cards, each, target, rules(usual_game(cards)[-1])) for each in size or [None]
    ],
    _cards,
    click.option(
        "--size",
        type=_sizes,
        metavar="N",
        help="Cards in a hand, or a range such as 3-4, whose sizes take turns.  [default: 4]",
    ),
    _target,
    rules_options(None),
)
"""The same options, with a game for each size of a range."""
