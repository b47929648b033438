"""Many puzzles as a stream, here or on any executor."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import PuzzleLike, as_pair
from sumgolf.game.rules import Rules, as_rules
from sumgolf.limits import DEFAULT_LIMITS, Limits
from sumgolf.solvers.choice import solve

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Outcome: TypeAlias = Expression | InputError | LimitExceeded | None


@overload
def solve_many(
    puzzles: Iterable[PuzzleLike],
    rules: Rules | str = ...,
    *,
    limits: Limits = ...,
    executor: "Executor | None" = ...,
    chunk_size: int = ...,
    chunks_ahead: int = ...,
    return_exceptions: Literal[False] = ...,
) -> Iterator[Expression | None]: ...
@overload
def solve_many(
    puzzles: Iterable[PuzzleLike],
    rules: Rules | str = ...,
    *,
    limits: Limits = ...,
    executor: "Executor | None" = ...,
    chunk_size: int = ...,
    chunks_ahead: int = ...,
    return_exceptions: bool,
) -> Iterator[Outcome]: ...
def solve_many(
    puzzles: Iterable[PuzzleLike],
    rules: Rules | str = "classic",
    *,
    limits: Limits = DEFAULT_LIMITS,
    executor: "Executor | None" = None,
    chunk_size: int = 256,
    chunks_ahead: int = 64,
    return_exceptions: bool = False,
) -> Iterator[Outcome]:
    """`solve` for each (numbers, target), in order, reading the input only as far as needed.

    An executor gets tasks of `chunk_size` puzzles, at most `chunks_ahead` at a time. A bad puzzle
    or a limit raises after the results before it; with `return_exceptions` it takes its place.
    """
    if min(chunk_size, chunks_ahead) < 1:
        raise InputError("chunk_size and chunks_ahead must be at least 1")
    chosen = as_rules(rules)
    if executor is None:
        outcomes: Iterator[Outcome] = (_outcome(puzzle, chosen, limits) for puzzle in puzzles)
    else:
        outcomes = _spread(iter(puzzles), chosen, limits, executor, chunk_size, chunks_ahead)
    return outcomes if return_exceptions else _raising(outcomes)


def _outcome(puzzle: PuzzleLike, rules: Rules, limits: Limits) -> Outcome:
    try:
        return solve(*as_pair(puzzle), rules, limits=limits)
    except (InputError, LimitExceeded) as error:
        return error.with_traceback(None)  # the traceback would keep the search's tables alive


def _outcomes(chunk: list[PuzzleLike], rules: Rules, limits: Limits) -> list[Outcome]:
    return [_outcome(puzzle, rules, limits) for puzzle in chunk]


def _spread(
    puzzles: Iterator[PuzzleLike],
    rules: Rules,
    limits: Limits,
    executor: "Executor",
    chunk_size: int,
    chunks_ahead: int,
) -> Iterator[Outcome]:
    """Keep a window of tasks running. `Executor.map` would read the whole input first."""
    running: deque[Future[list[Outcome]]] = deque()
    try:
        while chunk := list(islice(puzzles, chunk_size)):
            running.append(executor.submit(_outcomes, chunk, rules, limits))
            while running and (len(running) >= chunks_ahead or running[0].done()):
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    finally:
        for task in running:
            task.cancel()


def _raising(outcomes: Iterator[Outcome]) -> Iterator[Expression | None]:
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
        yield outcome
