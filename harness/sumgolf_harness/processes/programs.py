"""The system's programs that the harness needs, and what to say when one is missing."""

from typing import Self

_PACKAGES = {
    "swipl": "SWI-Prolog (apt install swi-prolog-nox, dnf install pl, brew install swi-prolog)",
    "gcc": "gcc (apt install gcc, dnf install gcc, brew install gcc)",
    "bwrap": "bubblewrap (apt install bubblewrap, dnf install bubblewrap)",
}


class CannotRun(Exception):
    """Something that the work needs is missing or broken. The message is one line."""


class Closing:
    """Something that keeps a process or a folder, until the end of its `with` block."""

    def close(self) -> None:
        """Stop or remove whatever is kept."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def require(program: str) -> str:
    """The path of a program, or a CannotRun that says how to install it."""
    from shutil import which  # slow to import, and most commands never come here

    path = which(program)
    if path is None:
        raise CannotRun(f"{program} was not found: install {_PACKAGES.get(program, program)}")
    return path
