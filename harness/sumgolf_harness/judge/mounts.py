"""What an entry can see: the system's programs and libraries, and its own language."""

import site
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import sumgolf
import sumgolf_harness
from sumgolf_harness.judge.entries import BUNDLE

_LIBRARIES = ("lib", "lib32", "lib64", "libexec")
_SYSTEM = (
    *(Path(top, name) for top in ("/", "/usr") for name in ("bin", *_LIBRARIES)),
    Path("/usr/include"),
    Path("/etc/alternatives"),
    Path("/etc/ld.so.cache"),
)
_PACKAGE_FOLDERS = ("python*/site-packages", "python*/dist-packages", "node_modules")


@cache
def mounts(program: Path) -> tuple[str, ...]:
    """bubblewrap's arguments for a read-only view in which a program can run."""
    arguments: list[str] = []
    visible: list[Path] = []
    for path in (*_SYSTEM, *_installation(program)):
        if path in _SYSTEM and path.is_symlink():
            arguments += "--symlink", str(path.readlink()), str(path)
        elif path.exists() and not _is_within(path, visible):
            arguments += "--ro-bind", str(path), str(path)
            visible.append(path)
    hidden: list[Path] = []
    for path in sorted({path.resolve() for path in _third_party(visible) if path.is_dir()}):
        if _is_within(path, visible) and not _is_within(path, hidden):
            arguments += "--tmpfs", str(path), "--remount-ro", str(path)
            hidden.append(path)
    return tuple(arguments)


def _installation(program: Path) -> Iterator[Path]:
    """A program and the libraries of its prefix, which may be in the home folder."""
    if program.is_absolute():
        real = program.resolve()
        inside = [folder.parent for folder in real.parents if folder.name in _LIBRARIES]
        prefix = inside[-1] if inside else real.parent.parent
        if prefix != Path("/"):
            yield from (prefix / name for name in (*_LIBRARIES, "include"))
            yield from prefix.glob("*-linux-gnu")
        yield real


def _third_party(visible: list[Path]) -> Iterator[Path]:
    """Where packages that are not the standard library may be, sumgolf among them."""
    for folder in visible:
        for pattern in _PACKAGE_FOLDERS:
            yield from folder.glob(pattern)
    yield from map(Path, site.getsitepackages())
    yield from map(Path, (*sumgolf.__path__, *sumgolf_harness.__path__))
    yield BUNDLE


def _is_within(path: Path, folders: list[Path]) -> bool:
    return any(map(path.is_relative_to, folders))
