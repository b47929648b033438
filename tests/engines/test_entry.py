from fractions import Fraction
from pathlib import Path

import pytest

from sumgolf.errors import InputError
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC, CLOCK, COUNTDOWN
from sumgolf.limits import DEFAULT_LIMITS, MB, Limits
from sumgolf_harness.engines.entry import EntryEngine
from sumgolf_harness.engines.interface import ask
from sumgolf_harness.judge.program import Program


@pytest.fixture(autouse=True)
def elsewhere(need, tmp_path, monkeypatch):
    need("bwrap", "gcc", "swipl")
    monkeypatch.chdir(tmp_path)


def singles(*numbers):
    return [Puzzle((number,), number) for number in numbers]


def echo(mishap):
    """An entry that answers one-number puzzles, except that it does something else for 13."""
    Path("echo.py").write_text(f"""import os, sys
for number in sys.stdin.read().split()[2::3]:
    if number == "13":
        {mishap}
    else:
        print(number)
""")
    return EntryEngine(Path("echo.py"))


@pytest.mark.parametrize("name", [f"golf/contest/short.{suffix}" for suffix in ("py", "pl", "c")])
def test_a_bundled_entry_answers_from_any_folder(name):
    puzzles = [Puzzle((3, 3, 8, 8), 24), Puzzle((7,), 8)]
    with EntryEngine(Path(name)) as engine:
        assert (engine.name, engine.tokens > 50) == (name, True)
        answers = engine.answers(puzzles, CLASSIC, DEFAULT_LIMITS)
    assert list(map(str, answers)) == ["8/(3-8/3)", "impossible"]


def test_a_file_that_is_there_wins_over_the_bundled_one():
    path = Path("golf/contest/short.py")
    path.parent.mkdir(parents=True)
    path.write_text("pass")
    with EntryEngine(path) as engine:
        assert engine.tokens == 2


def test_reach():
    within = [Puzzle((0, 100, 1, 1, 1), 9999), Puzzle((5,), 0)]
    beyond = [Puzzle((1,) * 6, 1), Puzzle((101,), 1), Puzzle((-1,), 1)]
    beyond += [Puzzle((1,), target) for target in (-1, 10_000, Fraction(5, 2))]
    with echo("pass") as engine:
        assert not any(engine.out_of_reach(puzzle, CLASSIC) for puzzle in within)
        assert all(engine.out_of_reach(puzzle, CLASSIC) for puzzle in beyond)
        assert all(engine.out_of_reach(within[0], rules) for rules in (CLOCK, COUNTDOWN))


def test_a_clock_entry_reaches_the_displays():
    puzzles = [Puzzle(digits, 0) for digits in [(1, 2, 3, 4), (1, 6, 4, 8), (2, 4, 0, 0)]]
    with EntryEngine(Path("golf/clock/short.py")) as engine:
        findings = ask(engine, puzzles, CLOCK, DEFAULT_LIMITS)
        assert [finding.standing for finding in findings] == ["solved", "impossible", "skipped"]
        assert engine.out_of_reach(puzzles[0], CLASSIC)


MISHAPS = {
    "crashes": ("1 / 0", "unknown", "ZeroDivisionError"),
    "loses its buffered answers": ("os.abort()", "unknown", "SIGABRT"),
    "spins": ("while 1: pass", "unknown", "of CPU"),
    "hoards": ("a = [b'x' * 10**6 for _ in iter(int, 1)]", "unknown", "memory"),
    "floods": ("while 1: print('x' * 999)", "unknown", "printed more than"),
    "skips a line": ("pass", "unknown", "printed nothing"),
    "gives up": ("print('unknown')", "unknown", "gave up"),
    "prints garbage": ("print('thirteen')", "invalid", "thirteen"),
    "prints two lines": ("print(13, 13, sep='\\n')", "invalid", "13\\n13"),
}


@pytest.mark.parametrize("name", MISHAPS)
def test_a_mishap_costs_only_its_own_puzzle(name):
    mishap, standing, note = MISHAPS[name]
    limits = Limits(seconds=0.3 if name == "spins" else 20, memory=48 * MB)
    with echo(mishap) as engine:
        before, struck, after = ask(engine, singles(1, 13, 2), CLASSIC, limits)
    assert (before.expression, struck.standing, after.expression) == ("1", standing, "2")
    assert note in struck.note


def test_many_puzzles_share_a_process(monkeypatch):
    runs = []
    run = Program.run
    monkeypatch.setattr(Program, "run", lambda *given: runs.append(given) or run(*given))
    with echo("print(13)") as engine:
        answers = engine.answers(singles(*range(100)) * 2, CLASSIC, DEFAULT_LIMITS)
    assert [answer.expression for answer in answers] == [str(n) for n in range(100)] * 2
    assert len(runs) == 2


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("bad.c", "main( {", "error"),
        ("bad.pl", "two words.", "Syntax error"),
        ("triangle/a.py", "", "solves no target puzzles"),
    ],
)
def test_a_bad_entry_is_bad_input(name, source, message):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(source)
    with pytest.raises(InputError, match=message), EntryEngine(Path(name)) as engine:
        engine.answers(singles(1), CLASSIC, DEFAULT_LIMITS)
