"""Options that mean the same in every command."""

import functools
import os
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeAlias, get_args

import click

from sumgolf.game.rules import RULE_SETS, Steps, Use
from sumgolf.limits import DEFAULT_LIMITS, GB, MB, Limits
from sumgolf_harness.engines.registry import ENGINES

Command: TypeAlias = Callable[..., Any]

_UNITS = {"": MB, "k": 1 << 10, "m": MB, "g": GB, "t": 1 << 40}
_LONGEST_WAIT = 10**6  # seconds; the system's timers overflow not far beyond


def memory_size(text: str) -> int:
    """Bytes from `512MB` or `4G`; a bare number is megabytes."""
    match = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) *(?:([kmgt])(?:i?b)?)?", str(text).lower())
    size = int(Fraction(match[1]) * _UNITS[match[2] or ""]) if match else 0
    if size <= 0:
        raise ValueError(f"{text!r} is not a size such as 512MB or 4GB")
    return min(size, 1 << 60)


def duration(text: str) -> float:
    """Seconds from `2.5` or `2.5s`."""
    try:
        seconds = float(str(text).removesuffix("s"))
    except ValueError:
        seconds = 0
    if not seconds > 0:
        raise ValueError(f"{text!r} is not a positive number of seconds")
    return min(seconds, _LONGEST_WAIT)


def names_in(text: str) -> tuple[str, ...]:
    """The different names in `a,b,c`."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


def all_cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")

jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    default=all_cores,
    metavar="N",
    help="Cores to use.  [default: all]",
)

time_limit_option = click.option(
    "--time-limit",
    type=duration,
    default=f"{DEFAULT_LIMITS.seconds:g}",
    show_default=True,
    metavar="SECONDS",
    help="Time for one instance.",
)

memory_limit_option = click.option(
    "--memory-limit",
    type=memory_size,
    default=f"{DEFAULT_LIMITS.memory // GB}GB",
    show_default=True,
    metavar="SIZE",
    help="Memory for all jobs together.",
)


def limits_options(command: Command) -> Command:
    """Add --time-limit and --memory-limit, which reach the command as `limits`."""

    @time_limit_option
    @memory_limit_option
    @functools.wraps(command)
    def with_limits(time_limit: float, memory_limit: int, **options: object) -> object:
        return command(limits=Limits(time_limit, memory_limit), **options)

    return with_limits


def rules_options(default: str | None = "classic") -> Callable[[Command], Command]:
    """Add --rules, --use and --steps, which reach the command as `rules`.

    With no default, `rules` is a function from the name of the command's own default to the rules.
    """

    def decorate(command: Command) -> Command:
        @click.option(
            "--rules",
            type=click.Choice(list(RULE_SETS)),
            default=default,
            show_default=True,
            help="The game.",
        )
        @click.option(
            "--use", type=click.Choice(get_args(Use)), help="Use all the numbers, or any of them."
        )
        @click.option(
            "--steps", type=click.Choice(get_args(Steps)), help="What every step must give."
        )
        @functools.wraps(command)
        def with_rules(
            rules: str | None, use: Use | None, steps: Steps | None, **options: object
        ) -> object:
            def chosen(fallback: str) -> object:
                named = RULE_SETS[rules or fallback]
                return replace(named, use=use or named.use, steps=steps or named.steps)

            return command(rules=chosen(default) if default else chosen, **options)

        return with_rules

    return decorate


engine_option = click.option(
    "--engine",
    "-e",
    default="auto",
    show_default=True,
    metavar="NAME|PATH",
    help=f"One of {', '.join(ENGINES)}; or the path of a golf entry.",
)

sandbox_option = click.option(
    "--no-sandbox",
    "sandbox",
    is_flag=True,
    flag_value=False,
    default=True,
    help="Run golf entries without bubblewrap. Only for entries that you trust.",
)
