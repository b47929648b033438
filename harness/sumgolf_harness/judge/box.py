"""A scratch folder with one source file, in which its language's commands are run."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from sumgolf.limits import MB
from sumgolf_harness.judge.allowance import Allowance, Run
from sumgolf_harness.judge.sandbox import Job, run_in_sandbox, run_in_the_open
from sumgolf_harness.programs import require
from sumgolf_harness.scoring.languages import Language

_BUILD_ALLOWANCE = Allowance(seconds=20, output=32 * MB)


class Box:
    """The file is always named `entry`, so that its own name carries nothing."""

    def __init__(self, language: Language, source: str, sandboxed: bool) -> None:
        build, run = map(_with_real_program, (language.build, language.run))
        self._execute = run_in_sandbox if sandboxed else run_in_the_open
        self._scratch = TemporaryDirectory(prefix="sumgolf-")
        folder = Path(self._scratch.name)
        self._build = Job(build, folder, language.home, building=True)
        self._run = Job(run, folder, language.home)
        (folder / f"entry{language.suffixes[0]}").write_text(source, "ascii")

    def failed_build(self) -> Run | None:
        """Compile, where the language does. Returns the compiler's run if that fails."""
        if not self._build.command:
            return None
        run = self._execute(self._build, "", _BUILD_ALLOWANCE)
        return run if run.fault else None

    def run(self, stdin: str, allowance: Allowance) -> Run:
        """Run the program once."""
        return self._execute(self._run, stdin, allowance)

    def close(self) -> None:
        """Remove the folder."""
        self._scratch.cleanup()


def _with_real_program(command: tuple[str, ...]) -> tuple[str, ...]:
    """The sandbox has no PATH, and none of the links that may lead to a program."""
    if not command or command[0].startswith("./"):
        return command
    return (os.path.realpath(require(command[0])), *command[1:])
