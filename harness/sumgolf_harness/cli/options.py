"""Options that mean the same in every command."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any, TypeAlias, get_args

import click

from sumgolf.game.rules import RULE_SETS, Order, Rules, Steps, Use
from sumgolf.limits import DEFAULT_LIMITS, GB, MAX_DIGITS, Limits
from sumgolf_harness.engines.registry import ENGINES
from sumgolf_harness.processes.amounts import all_cores, duration, memory_size

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]

OTHER_ENGINES = "your own (see `sumgolf engines --help`), or the path of a golf entry"
USUAL_SECONDS = f"{DEFAULT_LIMITS.seconds:g}"


class Registered(click.Choice[str]):
    """A name from a registry, as it is when the command runs."""

    def __init__(self, registry: Mapping[str, object]) -> None:
        super().__init__(())
        self.choices = registry.keys()  # type: ignore[assignment]


def option_group(
    name: str, make: Command, *options: Decorator, wanted: Sequence[str] = ()
) -> Decorator:
    """A decorator that adds options. `make` takes their values; the command gets its result.

    `wanted` names the values, where the parameters of `make` do not.
    """
    wanted = wanted or list(signature(make).parameters)

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**given: object) -> object:
            made = make(**{key: given.pop(key) for key in wanted})
            return command(**given, **{name: made})

        decorated: Command = gathered
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def names_in(text: str) -> tuple[str, ...]:
    """The different names in `a,b,c`. A comma that a command quotes or escapes parts none."""
    names = re.findall(r"""\s*cmd:(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^,])*|[^,]+""", text)
    return tuple(dict.fromkeys(filter(None, map(str.strip, names))))


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")

jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    default=all_cores,
    show_default=False,
    metavar="N",
    help="Cores to use.  [default: all]",
)

time_limit_option = functools.partial(
    click.option, "--time-limit", type=duration, metavar="SECONDS"
)
"""Call it with the `help`, and any `default`."""

memory_limit_option = click.option(
    "--memory-limit",
    type=memory_size,
    default=f"{DEFAULT_LIMITS.memory // GB}GB",
    metavar="SIZE",
    help="Memory for all jobs together.",
)

limits_options = option_group(
    "limits",
    lambda time_limit, memory_limit: Limits(time_limit, memory_limit),
    time_limit_option(default=USUAL_SECONDS, help="Time for one instance."),
    memory_limit_option,
)


_RULE_OPTIONS: dict[str, dict[str, Any]] = {
    "--use": {"type": click.Choice(get_args(Use)), "help": "Use all the numbers, or any."},
    "--steps": {"type": click.Choice(get_args(Steps)), "help": "What every step must give."},
    "--operators": {"metavar": "SYMBOLS", "help": "Any of + - * / ^, such as '+-*'."},
    "--unary": {"metavar": "NAMES", "help": "Any of neg,sqrt,factorial."},
    "--unary-run": {
        "type": click.IntRange(1, MAX_DIGITS),
        "metavar": "N",
        "help": f"The most unary operators in a row.  [default: {Rules.unary_run}]",
    },
    "--order": {
        "type": click.Choice(get_args(Order)),
        "help": "`given` keeps the numbers in the order in which they are dealt.",
    },
    "--join": {"is_flag": True, "help": "Let numbers stand side by side, as 44."},
    "--max-digits": {
        "type": click.IntRange(1, MAX_DIGITS),
        "metavar": "N",
        "help": f"The bound on every step, with ^ or factorial.  [default: {Rules.max_digits}]",
    },
}
"""Each changes the field of `Rules` that has its name."""

RULE_FLAGS = ("--rules", *_RULE_OPTIONS)


def rules_options(default: str | None = "classic") -> Decorator:
    """Add --rules and the options that change them, which all reach the command as `rules`.

    With no default, `rules` is a function from the name of the command's own default to the rules.
    """

    def make(rules: str | None, **changes: Any) -> object:
        given = {field: value for field, value in changes.items() if value not in (None, False)}

        def chosen(fallback: str) -> Rules:
            made = replace(RULE_SETS[rules or fallback], **given)
            if "max_digits" in given and made.bound is None:
                raise click.UsageError("--max-digits goes with ^ or factorial")
            if "unary_run" in given and not made.unary:
                raise click.UsageError("--unary-run goes with --unary")
            return made

        return chosen(default) if default else chosen

    return option_group(
        "rules",
        make,
        click.option("--rules", type=Registered(RULE_SETS), default=default, help="The game."),
        *(click.option(flag, **settings) for flag, settings in _RULE_OPTIONS.items()),
        wanted=[flag[2:].replace("-", "_") for flag in RULE_FLAGS],
    )


def _use_config(ctx: click.Context, _option: click.Parameter, file: str | None) -> None:
    if file is not None:
        from sumgolf_harness.config import using_config

        ctx.with_resource(using_config(file))


config_option = click.option(
    "--config",
    metavar="FILE",
    is_eager=True,
    expose_value=False,
    callback=_use_config,
    help="Your engines and languages.  [default: sumgolf.toml]",
)


class _EngineOption(click.Option):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = f"One of {', '.join(ENGINES)}; or {OTHER_ENGINES}."
        return super().get_help_record(ctx)


def engine_option(command: Command) -> Command:
    """Add --engine, and --config for the user's own."""
    option = click.option("--engine", "-e", cls=_EngineOption, default="auto", metavar="NAME|PATH")
    return option(config_option(command))


sandbox_option = click.option(
    "--no-sandbox",
    "sandbox",
    show_default=False,
    flag_value=False,
    is_flag=True,
    default=True,
    help="Run golf entries without bubblewrap. Only for entries that you trust.",
)
