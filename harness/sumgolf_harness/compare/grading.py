"""The workloads of grading a model's outputs: the reward, and `check` on files of them."""

import json
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import NamedTuple

from sumgolf.limits import GB
from sumgolf_harness.compare.workload import Measurement, OutOfReach, Workload, timed
from sumgolf_harness.formats.saving import write_parquet
from sumgolf_harness.processes.runs import RunLimits
from sumgolf_harness.processes.watchdog import watch

_OUTPUT_BYTES = 2048
_ENDINGS = (
    "<think>{work}</think>\n<answer>({a} + {b}) * {c} - {d}</answer>",
    "{work}\nSo we have\n\\[ \\boxed{{({a} + {b}) \\times {c} - {d} = {target}}} \\]",
    "{work}\n**Final answer:** ({a} + {b}) × {c} − {d}. Let me know if you want another.",
)
_FORMATS = {"JSON Lines": "jsonl", "Parquet": "parquet"}


class Output(NamedTuple):
    """A puzzle, and what a model might write about it."""

    numbers: tuple[int, ...]
    target: int
    completion: str


def outputs(count: int) -> Iterator[Output]:
    """Different texts of 2 KB, in tags, a box or after a label. Every second misses by one."""
    random = Random(0)
    pairs = [random.choices(range(1, 100), k=2) for _ in range(1000)]
    tries = [
        f"Let me try {a} + {b} = {a + b}, and see what the other numbers can add to it. "
        for a, b in pairs
    ]
    for index in range(count):
        a, b, c, d = random.choices(range(1, 100), k=4)
        target = (a + b) * c - d + index % 2
        work = "".join(random.choices(tries, k=30))[:_OUTPUT_BYTES]
        text = _ENDINGS[index % 3].format(work=work, a=a, b=b, c=c, d=d, target=target)
        yield Output((a, b, c, d), target, text)


def reward(count: int, _contender: str) -> Measurement:
    """The reward for verl, on one core."""
    from sumgolf.rewards import verl

    calls = [(row.completion, row._asdict()) for row in outputs(count)]
    seconds, scores = timed(lambda: [verl("countdown", *call) for call in calls])
    return Measurement(seconds, f"{sum(scores):,.0f} correct", scores == [1, 0] * (count // 2))


def check_outputs(count: int, contender: str) -> Measurement:
    """`sumgolf check --marked` on a file."""
    if contender == "Parquet" and find_spec("pyarrow") is None:
        raise OutOfReach("it needs pip install 'sumgolf[tables]'")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"outputs.{_FORMATS[contender]}")
        with path.open("wb") as stream:
            if contender == "Parquet":
                types = {"numbers": "[int64]", "target": "int64", "completion": "string"}
                write_parquet(stream, types, outputs(count), group_rows=count)
            else:
                stream.writelines(
                    f"{json.dumps(row._asdict())}\n".encode() for row in outputs(count)
                )
        command = sys.executable, "-m", "sumgolf_harness", "check", "--marked", str(path)
        seconds, run = timed(lambda: watch(command, "", RunLimits(3600, output=GB)), repeat_for=0)
    verdicts = [line.partition(":")[0] for line in run.output.splitlines()]
    valid = verdicts == ["correct", "wrong-value"] * (count // 2)
    answer = f"{verdicts.count('correct'):,} correct"
    return Measurement(seconds, answer, valid, peak_memory=run.peak_memory)


def grading_workloads() -> Iterator[Workload]:
    """The reward's rate, and files of two sizes, to show that memory does not grow."""
    description = "Model outputs of 2 KB, half of them wrong."
    yield Workload("reward", description, ("rewards.verl()",), partial(reward, 6000), 6000)
    for count in 5_000, 50_000:
        description = (
            f"`sumgolf check --marked` on {count:,} outputs of 2 KB; in Parquet, one row group."
        )
        measure = partial(check_outputs, count)
        yield Workload(f"outputs-{count}", description, tuple(_FORMATS), measure, count)
