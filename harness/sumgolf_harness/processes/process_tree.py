"""What a process and its descendants are using, read from Linux's /proc."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_MOST_PROCESSES = 1000
_TICKS = os.sysconf("SC_CLK_TCK")
_KILOBYTES = re.compile(rb"^(VmHWM|RssAnon|RssShmem):\s*(\d+)", re.MULTILINE)


class ProcessUsage(NamedTuple):
    """One process. Its `seconds` of CPU include those of the children that it has waited for."""

    pid: int
    children: list[int]
    threads: int
    awake: bool
    seconds: float
    private_memory: int
    peak_memory: int


def process_tree(root: int) -> list[ProcessUsage]:
    """A process and then its descendants. Without /proc, as on macOS, the list is empty."""
    tree: list[ProcessUsage] = []
    waiting = [root]
    while waiting and len(tree) < _MOST_PROCESSES:
        with suppress(OSError, IndexError):  # it has ended meanwhile
            tree.append(_usage(waiting.pop()))
            waiting += tree[-1].children
    return tree


def _usage(pid: int) -> ProcessUsage:
    folder = Path("/proc", str(pid))
    tasks = list((folder / "task").iterdir())
    sizes = {key: int(kb) << 10 for key, kb in _KILOBYTES.findall((folder / "status").read_bytes())}
    return ProcessUsage(
        pid,
        children=[child for task in tasks for child in _children(task)],
        threads=len(tasks),
        awake=any(map(_is_awake, tasks)),
        seconds=sum(map(int, _stat(folder)[11:15])) / _TICKS,
        private_memory=sizes.get(b"RssAnon", 0) + sizes.get(b"RssShmem", 0),
        peak_memory=sizes.get(b"VmHWM", 0),
    )


def _children(task: Path) -> list[int]:
    with suppress(OSError):
        return [int(pid) for pid in (task / "children").read_bytes().split()]
    return []


def _is_awake(task: Path) -> bool:
    """Whether a thread is running, or waiting only for a core or a disk."""
    with suppress(OSError, IndexError):
        return _stat(task)[0] in (b"R", b"D")
    return False


def _stat(folder: Path) -> list[bytes]:
    """The fields after the process's name, which may hold any character."""
    return (folder / "stat").read_bytes().rpartition(b")")[2].split()
