"""The import paths of earlier releases, served from where their names are now."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "target": "",
    "target._kernel": "solvers._kernel",
    "target.batch": "solvers.batch",
    "target.census": "census",
    "target.census.methods": "census.survey",
    "target.census.survey": "census.survey",
    "target.checker": "checking",
    "target.checker.answers": "checking.answers",
    "target.checker.strict": "checking.strict game.expression",
    "target.checker.verdict": "checking.verdict",
    "target.closest": "solvers.closest",
    "target.dealing": "generating.deck",
    "target.difficulty": "generating.difficulty",
    "target.distinct": "distinct",
    "target.distinct.listing": "distinct.listing",
    "target.expression": "game.expression",
    "target.generator": "generating.generator",
    "target.hands": "game.hands",
    "target.native": "solvers.native",
    "target.pools": "game.cards Pool=CardPool",
    "target.puzzle": "game.puzzle",
    "target.reference": "solvers.reference",
    "target.rules": "game.rules game.operators OPERATORS=ARITHMETIC",
    "target.search": "solvers.meeting",
    "target.shrinking": "solvers.merging Solver=Search",
    "target.solver": "solvers.choice",
}
"""Each old module: the modules that hold its names, and then `old=new` for each renamed one."""


class MovedModules:
    """Lets the old modules of a package be imported. Each is made when it is first asked for."""

    def __init__(self, package: str, moved: Mapping[str, str]) -> None:
        self._package = package
        self._moved = {f"{package}.{old}": places for old, places in moved.items()}

    def install(self) -> None:
        """Go first, so that no stale folder of an old checkout is imported instead."""
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """As `importlib.abc.MetaPathFinder` asks."""
        return ModuleSpec(name, self, is_package=True) if name in self._moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """A plain module will do."""

    def exec_module(self, module: ModuleType) -> None:
        """Copy the names in. An old module inside this one is an attribute too, as it was."""
        names = vars(module)
        for place in self._moved[module.__name__].split():
            old, renamed, new = place.partition("=")
            if renamed:
                names[old] = names[new]
                continue
            found = vars(import_module(f"{self._package}.{place}"))
            names.update({key: found[key] for key in found if not key.startswith("_")})

        def inner(name: str) -> ModuleType:
            if f"{module.__name__}.{name}" not in self._moved:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return import_module(f"{module.__name__}.{name}")

        names["__getattr__"] = inner
