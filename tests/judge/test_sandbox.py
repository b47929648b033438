"""What an entry can reach. A probe that must fail is first shown to work outside the sandbox."""

import os
import re
import socket
import sysconfig
import uuid
from contextlib import suppress
from pathlib import Path

import click
import pytest

import sumgolf
from sumgolf.limits import MB
from sumgolf_harness.judge.entries import bundled_entries
from sumgolf_harness.judge.program import NotAProgram, Program
from sumgolf_harness.processes.runs import RunLimits


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


REFUSALS = "No such file|Read-only|ConnectionRefused|named '(sumgolf|click)'|swipl: .*not found"
PROBES = {
    "read a file": "open({secret!a}).read()",
    "write a file": "open({secret!a} + '.new', 'w').close()",
    "write in its own folder": "open('note', 'w').close()",
    "connect": "import socket; socket.create_connection(('127.0.0.1', {port}), 5)",
    "import sumgolf": "import sys; sys.path.append({library!a}); import sumgolf.limits",
    "import a package": "import sys; sys.path.append({packages!a}); import click",
    "read another entry": "open({entry!a}).read()",
    "run another language": "import os; assert os.system('swipl -g halt') == 0",
}


@pytest.mark.parametrize("probe", PROBES)
def test_the_outside_is_out_of_reach(tools, tmp_path, listener, probe):
    secret, path = tmp_path / "secret", tmp_path / "probe.py"
    secret.write_text("hidden")
    source = PROBES[probe].format(
        secret=str(secret),
        port=listener.getsockname()[1],
        library=str(Path(sumgolf.__file__).parents[1]),
        packages=str(Path(click.__file__).parents[1]),
        entry=str(bundled_entries()[0]),
    )
    path.write_text(f"import os; os.environ['PATH'] = {os.environ['PATH']!a}\n{source}\n")
    with Program(path) as program:
        assert re.search(REFUSALS, program.run("").errors)
    assert sorted(tmp_path.iterdir()) == [path, secret]
    with Program(path, sandbox=False) as program:
        assert program.run("").fault is None


def test_the_compiler_cannot_include_a_file_from_outside(tools, tmp_path):
    (tmp_path / "hidden.h").write_text("int main(void) { return 0; }\n")
    path = tmp_path / "entry.c"
    path.write_text(f'#include "{tmp_path}/hidden.h"\n')
    Program(path, sandbox=False).close()
    with pytest.raises(NotAProgram, match="No such file"):
        Program(path)


def test_the_installations_own_packages_are_hidden(run_entry):
    base = {"base": sysconfig.get_config_var("installed_base")}
    folders = [
        sysconfig.get_path("purelib", "posix_prefix", base),
        "/usr/lib/python3/dist-packages",
    ]
    run = run_entry(f"import glob; print([glob.glob(f + '/*') for f in {folders!a}])")
    assert run.output == "[[], []]\n"


def test_other_languages_are_hidden_from_c(run_entry):
    listing = (
        "for f in /usr/bin/* /usr/lib*/python*/* /usr/lib*/swi*/*; do test -e $f && echo $f; done"
    )
    run = run_entry(f'main() {{ system("{listing}"); return 0; }}', ".c")
    assert run.output == "/usr/bin/env\n"


def test_the_standard_library_works(run_entry):
    run = run_entry("import decimal, zlib; print(zlib.crc32(open('/dev/stdin', 'rb').read()))")
    assert (run.output, run.fault) == ("0\n", None)


def test_there_is_no_environment(run_entry, monkeypatch):
    monkeypatch.setenv("SUMGOLF_TEST_SECRET", "hidden")
    source = "extern char **environ; main() { while (*environ) puts(*environ++); return 0; }"
    run = run_entry(source, ".c")
    assert (run.output, run.fault) == ("", None)
    assert run_entry("print(open('/proc/1/environ').read().count('SUMGOLF'))").output == "0\n"


def test_nothing_is_writable_even_for_root(run_entry):
    source = """if 1:
        import os
        mounts = [line.split() for line in open("/proc/mounts")]
        print([m[1] for m in mounts if "rw" in m[3].split(",") and not m[1].startswith("/dev/")])
        print([row.split()[1].strip("0") for row in open("/proc/self/status") if "CapEff" in row])
    """
    assert run_entry(source).output == "[]\n['']\n"


@pytest.mark.parametrize(("ending", "verdict"), [("", None), ("time.sleep(60)", "TLE")])
def test_nothing_is_left_running(run_entry, ending, verdict):
    mark = uuid.uuid4().hex
    source = f"""import subprocess, sys, time
for _ in range(3):
    child = [sys.executable, "-IS", "-c", "import time; time.sleep(60)", "{mark}"]
    print(subprocess.Popen(child, start_new_session=True).poll(), flush=True)
{ending}"""
    run = run_entry(source, limits=RunLimits(seconds=0.5))
    assert run.output == "None\n" * 3
    assert (run.fault and run.fault.kind) == verdict
    assert not any(mark.encode() in line for line in command_lines())


def command_lines():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            yield path.read_bytes()


def test_the_number_of_processes_is_capped(run_entry):
    source = "main() { fork(); fork(); sleep(60); }"
    run = run_entry(source, ".c", limits=RunLimits(threads=4))
    assert run.fault == ("RTE", "had more than 4 processes and threads")


def test_the_figures_are_the_entrys_own(run_entry):
    source = "import time\nhoard = b'x' * 30_000_000\nwhile time.process_time() < 0.2: pass"
    ballast = b"x" * (200 * MB)
    run = run_entry(source, limits=RunLimits(memory=len(ballast) // 2))
    assert run.fault is None
    assert run.seconds >= 0.2
    assert run.peak_memory >= 30_000_000
