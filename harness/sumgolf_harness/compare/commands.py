"""Measure whole commands, from the start of the process to its end."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from random import Random

import sumgolf
from sumgolf.game.puzzle import Puzzle
from sumgolf.limits import GB
from sumgolf_harness.compare.solving import UNTIMED, digest
from sumgolf_harness.compare.workload import Measurement, threads_of, timed
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.allowance import Allowance, Run
from sumgolf_harness.judge.watchdog import watch

SUMGOLF = (sys.executable, "-m", "sumgolf_harness")
STARTS = {
    "python -c pass": (sys.executable, "-c", "pass"),
    "sumgolf solve 3 3 8 8": (*SUMGOLF, "solve", "3", "3", "8", "8"),
}


def start_up(contender: str) -> Measurement:
    """A command that has next to nothing to do."""
    command = STARTS[contender]
    seconds, done = timed(lambda: subprocess.run(command, capture_output=True, text=True), 2)
    answer = done.stdout.strip()
    valid = sumgolf.check(answer, [3, 3, 8, 8], 24) if "solve" in command else not answer
    return Measurement(seconds, answer, bool(valid), peak_memory=_run(command, "")[1].peak_memory)


def solve_file(count: int, contender: str) -> Measurement:
    """`sumgolf solve` on a contest file. The command verifies each expression, and so does this."""
    puzzles = _different_puzzles(count)
    command = (*SUMGOLF, "solve", "--jobs", str(threads_of(contender)))
    seconds, run = _run(command, contest_text(puzzles))
    lines = run.output.splitlines()
    solved = [pair for pair in zip(lines, puzzles, strict=False) if pair[0] != "impossible"]
    valid = len(lines) == count and all(sumgolf.check(line, *puzzle) for line, puzzle in solved)
    return Measurement(seconds, f"{len(solved):,} solved", valid, digest(lines), run.peak_memory)


def check_file(count: int, _contender: str) -> Measurement:
    """`sumgolf check` on a table in which every second answer misses its target by one."""
    rows = []
    for index, ((a, b, c, d), _) in enumerate(_different_puzzles(count)):
        target, answer = (a + b) * c - d + index % 2, f"({a} + {b}) * {c} - {d}"
        rows.append(json.dumps({"numbers": [a, b, c, d], "target": target, "answer": answer}))
    seconds, run = _run((*SUMGOLF, "check", "--json", "-"), "\n".join(rows))
    verdicts = [json.loads(line)["verdict"] for line in run.output.splitlines()]
    valid = verdicts == ["correct", "wrong-value"] * (count // 2)
    answer = f"{Counter(verdicts)['correct']:,} correct"
    return Measurement(seconds, answer, valid, peak_memory=run.peak_memory)


def _different_puzzles(count: int) -> list[Puzzle]:
    """Four cards and a target up to 100, with no puzzle twice. About half have a solution."""
    hands = combinations_with_replacement(range(1, 14), 4)
    every = [Puzzle(hand, target) for hand in hands for target in range(1, 101)]
    return Random(0).sample(every, count)


def _run(command: Sequence[str], stdin: str) -> tuple[float, Run]:
    return timed(lambda: watch(command, stdin, Allowance(UNTIMED, output=GB)), repeat_for=0)
