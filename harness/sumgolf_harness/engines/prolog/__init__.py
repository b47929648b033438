"""SWI-Prolog through pyswip, in a process of its own."""

from sumgolf_harness.engines.prolog.engine import PrologEngine, triangle_members
from sumgolf_harness.engines.prolog.worker import Worker

__all__ = ["PrologEngine", "Worker", "triangle_members"]
