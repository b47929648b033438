"""What an entry can see: the system's shared libraries, a shell, and its own language.

The other programs are left out. Otherwise the best C entry would be a Prolog entry in a string.
"""

import site
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

SHELL = Path("/bin/sh")
ENV = Path("/usr/bin/env")

_LIBRARIES = ("lib", "lib32", "lib64")
_SYSTEM_LIBRARIES = tuple(Path(top, name) for top in ("/usr", "/") for name in _LIBRARIES)
_BUILD_TOOLS = tuple(map(Path, ("/usr/bin", "/usr/include", "/usr/libexec", "/etc/alternatives")))
_PACKAGES = ("python*/site-packages", "python*/dist-packages", "node_modules")


@cache
def mounts(program: Path, other_homes: tuple[str, ...], building: bool) -> tuple[str, ...]:
    """bubblewrap's arguments for a read-only view. `other_homes` match the folders to hide."""
    links = [path for path in _SYSTEM_LIBRARIES if path.is_symlink()]
    wanted = [*_SYSTEM_LIBRARIES, Path("/etc/ld.so.cache"), SHELL, ENV]
    wanted += [*(_BUILD_TOOLS if building else ()), *_installation(program, building)]
    visible = _outermost(path for path in wanted if path.exists() and path not in links)
    foreign = {path.resolve() for path in _foreign(visible, other_homes) if path.is_dir()}
    hidden = _outermost(path for path in foreign if _is_within(path, visible))
    return (
        *(word for path in links for word in ("--symlink", str(path.readlink()), str(path))),
        *(word for path in map(str, visible) for word in ("--ro-bind", path, path)),
        *(word for path in map(str, hidden) for word in ("--tmpfs", path, "--remount-ro", path)),
    )


def _installation(program: Path, building: bool) -> Iterator[Path]:
    """A program and the libraries of its prefix, which may be in the home folder."""
    if program.is_absolute():
        inside = [folder.parent for folder in program.parents if folder.name in _LIBRARIES]
        prefix = inside[-1] if inside else program.parent.parent
        yield program
        yield from (prefix / name for name in _LIBRARIES)
        if building:
            yield from (prefix / "include", prefix / "libexec", *prefix.glob("*-linux-gnu"))


def _foreign(visible: list[Path], other_homes: tuple[str, ...]) -> Iterator[Path]:
    """Where other languages and packages may be, sumgolf and its entries among them."""
    for folder in visible:
        for pattern in (*_PACKAGES, *other_homes):
            yield from folder.glob(pattern)
    yield from map(Path, site.getsitepackages())
    for package in "sumgolf", "sumgolf_harness", "sumgolf_golf":
        yield from map(Path, import_module(package).__path__)


def _outermost(paths: Iterable[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in sorted(paths):
        if not _is_within(path, kept):
            kept.append(path)
    return kept


def _is_within(path: Path, folders: list[Path]) -> bool:
    return any(map(path.is_relative_to, folders))
