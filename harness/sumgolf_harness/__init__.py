"""Everything that reads files, runs other programs or prints: the harness around the library."""

from typing import TYPE_CHECKING

from sumgolf.moved import MovedModules
from sumgolf_harness.moved import MOVED

if TYPE_CHECKING:
    from sumgolf_harness.engines.solving import solve

__all__ = ["solve"]

MovedModules(__name__, MOVED).install()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`solve` is imported at its first use, so that the command starts quickly."""
        if name != "solve":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from sumgolf_harness.engines.solving import solve

        return solve
