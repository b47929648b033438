"""A logic system as an engine. It lives in a child process, which a limit simply ends."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from math import prod
from time import monotonic
from typing import NamedTuple

from sumgolf.checking import read_expression, verify
from sumgolf.errors import LimitExceeded
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC, FOUR_OPERATIONS, Rules
from sumgolf.limits import Limits
from sumgolf.triangle import Arrangement, Triangle
from sumgolf_harness.engines.interface import IMPOSSIBLE, Answer, Engine
from sumgolf_harness.engines.logic import server
from sumgolf_harness.engines.logic.server import DONE, FAILED, OUT_OF_MEMORY
from sumgolf_harness.processes.child import Child
from sumgolf_harness.processes.programs import CannotRun
from sumgolf_harness.processes.runs import complaint, exit_fault
from sumgolf_harness.processes.watchdog import process_tree

_START_SECONDS = 60.0
_MOST_FOR_Z3 = 4  # one more can take it over a minute


class Integers(NamedTuple):
    """The largest integer that a system holds, and a bound on those that its model computes.

    The height of p/q is |p|+q. That of a step's result, even before it is reduced, is at most the
    product of its operands' heights. So the bound takes the product of the numbers' heights, the
    target's height, and the count of numbers.
    """

    largest: int
    bound: Callable[[int, int, int], int]


INTEGERS = {
    "gprolog": Integers(sys.maxsize >> 3, lambda hand, target, _: hand * target),
    "clingo": Integers(2**31 - 1, lambda hand, target, count: max(hand, target, 2**count)),
    # CP-SAT has 64 bits, but the ranges of all its variables have to add up within them.
    "cpsat": Integers(2**50, lambda hand, target, _: hand * target),
}
"""Z3's integers have no limit."""


class LogicEngine(Engine):
    """`gprolog`, `clingo`, `cpsat` or `z3`. The process starts at the first puzzle, and is kept."""

    supports = FOUR_OPERATIONS

    def __init__(self, name: str) -> None:
        self.name = name
        self._integers = INTEGERS.get(name)
        self._child: Child | None = None
        self._memory = self._requests = 0

    def out_of_reach(self, puzzle: Puzzle, rules: Rules) -> str | None:
        numbers, target = puzzle
        if self.name == "z3" and len(numbers) > _MOST_FOR_Z3:
            return f"z3 takes at most {_MOST_FOR_Z3} numbers"
        if any(number.denominator != 1 for number in numbers):
            return f"{self.name} takes only whole numbers"
        heights = (
            prod(abs(number.numerator) + 1 for number in numbers),
            abs(target.numerator) + target.denominator,
        )
        return self._integers and self._overflow(self._integers.bound(*heights, len(numbers)))

    def answers(self, puzzles: Sequence[Puzzle], rules: Rules, limits: Limits) -> list[Answer]:
        answers = [self._answer(puzzle, rules, limits) for puzzle in puzzles]
        self._note_memory()
        return answers

    def warm_up(self, limits: Limits) -> None:
        self.answers([Puzzle((1, 1), 1)], CLASSIC, limits)

    def triangle_members(self, triangle: Triangle, limits: Limits) -> Iterator[Arrangement]:
        slots = triangle.shape.slots
        if reason := self._overflow(8 * slots * (abs(triangle.first) + slots)):
            raise LimitExceeded(reason)
        self._start(limits.memory)
        for line in self._lines(["triangles", *triangle.sides, triangle.first], limits):
            yield tuple(json.loads(line))
        self._note_memory()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()

    def _overflow(self, bound: int) -> str | None:
        if self._integers and bound > self._integers.largest:
            return f"it could overflow the integers of {self.name}"
        return None

    def _answer(self, puzzle: Puzzle, rules: Rules, limits: Limits) -> Answer:
        if reason := self.supports.refusal(rules) or self.out_of_reach(puzzle, rules):
            return Answer("unknown", note=reason)
        self._start(limits.memory)
        fresh = not self._requests
        numbers, target = [number.numerator for number in puzzle.numbers], str(puzzle.target)
        no_zero = "*" * (not rules.zero_factor) + "/" * (not rules.zero_numerator)
        fields = rules.use, rules.steps, no_zero
        try:
            found = list(self._lines(["solve", numbers, target, *fields], limits))
        except (LimitExceeded, CannotRun) as error:
            if not fresh and error.args == limits.out_of_memory().args:
                return self._answer(puzzle, rules, limits)  # earlier puzzles may have used it up
            return Answer("unknown", note=str(error))
        if not found:
            return IMPOSSIBLE
        right = verify(found[0], puzzle, rules)  # a wrong answer stays as it is, for evidence
        return Answer("solved", str(read_expression(found[0])) if right else found[0])

    def _start(self, memory: int) -> None:
        """Have a process with this memory limit, and its system loaded, or raise CannotRun."""
        if self._child and self._memory == memory and self._child.is_running():
            return
        self.close()
        arguments = self.name, str(os.getpid()), str(memory)
        self._child = Child([sys.executable, "-P", server.__file__, *arguments])
        try:
            list(self._lines(None, Limits(_START_SECONDS, memory)))
        except (LimitExceeded, CannotRun) as error:
            raise CannotRun(f"{self.name} could not start: {error}") from None
        self._memory, self._requests = memory, 0

    def _lines(self, request: object, limits: Limits) -> Iterator[str]:
        """The reply to a request. Only time spent waiting counts, so a slow reader uses none."""
        child, seconds = self._child, limits.seconds
        assert child is not None
        self._requests += 1
        try:
            if request:
                child.send(json.dumps(request))
            while True:
                asked = monotonic()
                line = child.receive(seconds)
                seconds -= monotonic() - asked
                if line == DONE:
                    return
                if line == OUT_OF_MEMORY:
                    raise limits.out_of_memory()
                if line.startswith(FAILED):
                    raise CannotRun(line.removeprefix(FAILED))
                yield line
        except TimeoutError:
            self.close()
            raise limits.out_of_time() from None
        except EOFError:
            fault, said = exit_fault(child.end()), complaint(child.errors)
            how = f"{self.name} {fault.reason if fault else 'ended'}"
            raise CannotRun(f"{how} ({said})" if said else how) from None
        except BaseException:  # Ctrl-C too, and a reader that stops early
            child.end()
            raise

    def _note_memory(self) -> None:
        """The system is the last in its tree of processes: GNU Prolog is the server's child."""
        if self._child and self._child.is_running() and (tree := process_tree(self._child.pid)):
            self.peak_memory = max(self.peak_memory or 0, tree[-1].peak_memory)
