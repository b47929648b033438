"""`sumgolf conform`: test any solver that reads the contest format."""

import click

from sumgolf_harness.cli.options import USUAL_SECONDS, json_option, time_limit_option
from sumgolf_harness.cli.output import Exit, emit, json_line
from sumgolf_harness.crosscheck.conformance import GROUPS, conform


def _group_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in GROUPS:
            raise ValueError(f"no group is named {name!r}; choose from {', '.join(GROUPS)}")
    return names


@click.command(
    "conform",
    context_settings={"allow_interspersed_args": False},
    short_help="Run the conformance suite on any solver.",
)
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--group",
    "chosen",
    type=_group_names,
    multiple=True,
    metavar="NAME[,NAME]",
    help=f"Run only these of: {', '.join(GROUPS)}.",
)
@time_limit_option(default=USUAL_SECONDS, help="Time for one group.")
@json_option
def command(
    program: tuple[str, ...], chosen: tuple[list[str], ...], time_limit: float, as_json: bool
) -> Exit:
    """Run the conformance suite on a program that reads the contest format.

    The program is started once for each group, with no sandbox, and prints one answer a line.

    \b
    Examples:
      sumgolf conform -- sumgolf solve
      sumgolf conform --group basics,zeros -- ./my-solver --quiet
    """
    code = Exit.DONE
    for group in dict.fromkeys(name for names in chosen or [list(GROUPS)] for name in names):
        failed = conform(program, group, time_limit)
        passed, first = len(GROUPS[group]) - len(failed), next(iter(failed), None)
        if as_json:
            row = {"group": group, "passed": passed, "failed": len(failed)}
            emit(json_line({**row, "failure": first and first._asdict()}))
        else:
            emit(f"{group:<{max(map(len, GROUPS))}}  {passed:>4} passed  {len(failed):>4} failed")
            if first:
                emit(f"{first}\n")
        if failed:
            code = Exit.WRONG
    return code
