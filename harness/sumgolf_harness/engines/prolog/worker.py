"""A Prolog that survives its queries: whatever goes wrong, it is killed and started afresh."""

from collections.abc import Generator, Sequence
from importlib.resources import files

from sumgolf.limits import Limits
from sumgolf_harness.engines.prolog import server
from sumgolf_harness.processes.client import Client, QueryFailed
from sumgolf_harness.processes.programs import require

__all__ = ["QueryFailed", "Worker"]


class Worker(Client):
    """Runs goals that print lines, one goal at a time. The process starts at the first."""

    def __init__(self) -> None:
        require("swipl")
        super().__init__("SWI-Prolog", server)
        self._sources = str(files("sumgolf_prolog"))

    def lines(
        self, modules: Sequence[str], goal: str, limits: Limits, *, each: bool = False
    ) -> Generator[str, None, None]:
        """What a goal prints, as it comes. The time limit is for it all, or for `each` line."""
        self.start([self._sources, str(limits.memory), *modules], limits.memory)
        yield from self.reply(goal, limits, each=each)

    def _start_text(self, error: Exception) -> str:
        return f"pyswip could not start: {error}"

    def _crash_text(self, code: int, errors: str) -> str:
        return f"crashed, with signal {-code}" if code < 0 else f"crashed, with exit code {code}"
