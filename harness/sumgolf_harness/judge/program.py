"""An entry: counted, rebuilt from its tokens, compiled once, and run on any input."""

import os
import re
from codecs import BOM_UTF8
from pathlib import Path
from tempfile import TemporaryDirectory

from sumgolf.errors import InputError
from sumgolf.limits import MB
from sumgolf_harness.judge.entries import entry_name, is_bundled
from sumgolf_harness.languages.count import Count, count_text, read_source
from sumgolf_harness.languages.registry import LANGUAGES, Language, language_of
from sumgolf_harness.languages.token import original_line, rebuild
from sumgolf_harness.processes.programs import CannotRun, Closing, require
from sumgolf_harness.processes.runs import HOLE_LIMITS, Fault, Run, RunLimits, complaint
from sumgolf_harness.processes.sandbox import Job, run_in_sandbox, run_in_the_open, why_no_sandbox

_BUILD_LIMITS = RunLimits(seconds=20, output=32 * MB)
_PLACE = re.compile(r'entry\.\w+(?:", line |:)(\d+)(?::(\d+))?')


class NotAProgram(InputError):
    """An entry that breaks the rule on characters, or that its language does not accept."""


def count_entry(path: Path) -> Count:
    """Count an entry. It is ASCII whatever a coding line says, so that no comment can be code."""
    data = read_source(path)
    language = language_of(path)
    text = data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").decode("latin-1")
    if stray := re.search(r"[^ -~\t\n]", text):
        cause = f"byte {ord(stray[0]):#04x}: an entry is printable ASCII, tabs and newlines"
        raise NotAProgram(cause, entry_name(path), text.count("\n", 0, stray.start()) + 1)
    try:
        return count_text(text, language, len(data))
    except InputError as error:
        raise NotAProgram(error.cause, entry_name(path), error.line) from None


class Program(Closing):
    """A compiled entry. NotAProgram is the entry's fault, and CannotRun is the machine's."""

    def __init__(self, path: Path, *, sandbox: bool = True) -> None:
        self.name = entry_name(path)
        self.count = count_entry(path)
        self.sandboxed = sandbox and _can_sandbox(path)
        self._machine_works = False
        self._box = _Box(self.count.language, rebuild(self.count.items), self.sandboxed)
        try:
            run = self._box.failed_build()
            if run and run.fault:
                self._rule_out_the_machine()
                said = self._placed(run.errors) if run.fault.kind == "RTE" else ""
                raise NotAProgram(said or f"the compiler {run.fault.reason}", self.name)
        except BaseException:
            self.close()
            raise

    def run(self, stdin: str, limits: RunLimits = HOLE_LIMITS) -> Run:
        """Run the entry once. Some languages find a syntax error only now: its fault is CE."""
        run = self._box.run(stdin, limits)
        language = self.count.language
        if found := _search(language.bad_syntax, run.errors):
            return run._replace(fault=Fault("CE", self._placed(found[0])))
        if run.fault and run.fault.kind == "RTE":
            self._rule_out_the_machine()
            if _search(language.no_memory, run.errors):
                return run._replace(fault=Fault("MLE", "asked for more memory than it may have"))
        return run

    def close(self) -> None:
        """Remove the compiled files."""
        self._box.close()

    def _placed(self, errors: str) -> str:
        """A compiler's complaint, with the line that the author wrote in place of our own."""
        said = complaint(errors)
        place = _PLACE.search(said) or _PLACE.search(errors)
        if place is None or not self.count.items:
            return said
        line = original_line(self.count.items, int(place[1]), max(int(place[2] or 0) - 1, 0))
        return f"line {line}: {said.rpartition(place[0])[2].removeprefix(': ')}"

    def _rule_out_the_machine(self) -> None:
        """Before an entry is blamed, a program that does nothing must work in its place."""
        if self._machine_works:
            return
        language = self.count.language
        with _Box(language, language.nothing, self.sandboxed) as box:
            run = box.failed_build() or box.run("", HOLE_LIMITS)
        if run.fault:
            cause = complaint(run.errors) or run.fault.reason
            raise CannotRun(f"even an empty {language.name} entry fails here: {cause}")
        self._machine_works = True


def _can_sandbox(path: Path) -> bool:
    """Only a bundled entry is trusted to run without bubblewrap unasked."""
    reason = why_no_sandbox()
    if reason and not is_bundled(path):
        raise CannotRun(f"{reason}; or, if you trust {path}, pass --no-sandbox")
    return reason is None


def _search(pattern: str | None, errors: str) -> re.Match[str] | None:
    return re.search(pattern, errors, re.MULTILINE) if pattern else None


class _Box(Closing):
    """A scratch folder with one source file, named `entry` so that its name carries nothing."""

    def __init__(self, language: Language, source: str, sandboxed: bool) -> None:
        build, run = map(_with_real_program, (language.build, language.run))
        self._execute = run_in_sandbox if sandboxed else run_in_the_open
        self._scratch = TemporaryDirectory(prefix="sumgolf-")
        folder = Path(self._scratch.name)
        homes = {pattern for each in LANGUAGES.values() for pattern in each.home}
        other_homes = tuple(sorted(homes.difference(language.home)))
        self._build = Job(build, folder, other_homes, building=True)
        self._run = Job(run, folder, other_homes)
        (folder / f"entry{language.suffixes[0]}").write_text(source, "ascii")

    def failed_build(self) -> Run | None:
        """Compile, where the language does. Returns the compiler's run if that fails."""
        if not self._build.command:
            return None
        run = self._execute(self._build, "", _BUILD_LIMITS)
        return run if run.fault else None

    def run(self, stdin: str, limits: RunLimits) -> Run:
        """Run the program once."""
        return self._execute(self._run, stdin, limits)

    def close(self) -> None:
        """Remove the folder."""
        self._scratch.cleanup()


def _with_real_program(command: tuple[str, ...]) -> tuple[str, ...]:
    """The sandbox has no PATH, and none of the links that may lead to a program."""
    if not command or command[0].startswith("./"):
        return command
    return (os.path.realpath(require(command[0])), *command[1:])
