"""The conformance groups, for a solver's own test suite."""

from collections.abc import Callable, Iterable
from typing import Any

from sumgolf.game.rules import Rules, as_rules
from sumgolf.limits import DEFAULT_LIMITS, Limits
from sumgolf_harness.crosscheck.conformance import GROUPS as _PUZZLES
from sumgolf_harness.crosscheck.conformance import conform, groups
from sumgolf_harness.engines.own.function import CallableEngine
from sumgolf_harness.engines.registry import open_engine

__all__ = ["GROUPS", "assert_conforms"]

GROUPS = tuple(_PUZZLES)
"""The names, for `pytest.mark.parametrize`."""


def assert_conforms(
    solver: Callable[[list[Any], Any], object] | str,
    group: str | Iterable[str] = "basics",
    rules: Rules | str = "classic",
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> None:
    """Raise AssertionError, with the smallest failing instance, unless the solver passes.

    It is `function(numbers, target)`, which is called in this process, or an engine's name.
    A test in which every instance is skipped fails too.
    """
    __tracebackhide__ = True
    game = as_rules(rules)
    chosen = groups(game, [group] if isinstance(group, str) else group)
    with open_engine(solver) if isinstance(solver, str) else CallableEngine(solver) as engine:
        results = {name: conform(engine, each, game, limits) for name, each in chosen.items()}
    failures = [
        f"{engine.name} fails {result.failed} of {len(chosen[name])} in the group {name}:\n"
        + result.evidence()
        for name, result in results.items()
        if result.failed
    ]
    if failures:
        raise AssertionError("\n\n".join(failures))
    if not any(result.passed for result in results.values()):
        reason = next(iter(results.values())).skipped[0]
        raise AssertionError(f"{engine.name} was tested on nothing: {reason}")
