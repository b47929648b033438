"""`generate`: solvable puzzles in a seeded random order, none of them twice."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from random import SystemRandom
from time import monotonic
from typing import Literal, TypeAlias, get_args

from sumgolf.census import census
from sumgolf.distinct import solutions
from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.cards import CardPool, Targets, as_game
from sumgolf.game.expression import Expression
from sumgolf.game.hands import Hand
from sumgolf.game.puzzle import Puzzle, PuzzleLike, TargetLike, Value, as_pair, make_puzzle
from sumgolf.game.rules import Rules
from sumgolf.generating.deck import Deck
from sumgolf.generating.difficulty import rating, require_rated
from sumgolf.limits import DEFAULT_LIMITS, Budget, Limits
from sumgolf.solvers.choice import solve, solve_puzzle

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

MAX_RATED = 6
"""A larger hand has too many solutions to list for every puzzle of a set."""

_SAMPLE = 300
_SAMPLE_OF_LARGE_HANDS = 60


@dataclass(frozen=True, slots=True)
class GeneratedPuzzle:
    """A puzzle, with the solver's proof that it has a solution. The rest is found on demand."""

    numbers: Hand
    target: Value
    expression: Expression = field(compare=False)
    rules: Rules = field(repr=False)
    limits: Limits = field(repr=False, compare=False)

    def solutions(self) -> list[Expression]:
        """Its distinct solutions, simplest first."""
        return solutions(self.numbers, self.target, self.rules, limits=self.limits)

    @property
    def difficulty(self) -> float:
        """How hard it is, as `sumgolf.difficulty` says."""
        require_rated(self.rules)
        return rating(self.numbers, self.solutions())


Test: TypeAlias = Callable[[GeneratedPuzzle], bool]


def generate(
    count: int,
    *,
    seed: int | None = None,
    cards: CardPool | str | Sequence[int] = "1-13",
    size: int | None = None,
    target: TargetLike | Targets | None = None,
    rules: Rules | str | None = None,
    difficulty: Level | None = None,
    exclude: Iterable[PuzzleLike] = (),
    limits: Limits = DEFAULT_LIMITS,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[GeneratedPuzzle]:
    """`count` different solvable puzzles; with a seed, always the same ones in the same order.

    What is not given is as in 24, or in Countdown for its tiles. Raises InputError, saying how many
    there are, if there are fewer; and LimitExceeded if the limits end the search for any one.
    """
    deck = Deck(as_game(cards, size, target, rules))
    _check_request(count, deck.game.size, difficulty)
    excluded = {_as_dealt(puzzle, deck.game.rules) for puzzle in exclude}
    dealt = deal(deck, fresh_seed() if seed is None else seed, count, excluded, limits)
    found = _solvable(dealt, _level_test(difficulty, deck, limits), deck.game.rules, limits)
    puzzles: list[GeneratedPuzzle] = []
    while len(puzzles) < count:
        if (puzzle := next(found, None)) is None:
            raise too_few(count, len(puzzles), difficulty or "solvable", excluded)
        puzzles.append(puzzle)
        progress(len(puzzles), count)
    return puzzles


def fresh_seed() -> int:
    """A seed for a set that nobody asked to repeat."""
    return SystemRandom().randrange(10**9)


def _check_request(count: int, size: int, level: Level | None) -> None:
    """Refuse what cannot be asked for."""
    if not isinstance(count, int) or count < 0:
        raise InputError(f"the count must be a whole number, not {count!r}")
    if level is not None and level not in LEVELS:
        raise InputError(f"the difficulty is one of {', '.join(LEVELS)}, not {level!r}")
    if level is not None and size > MAX_RATED:
        raise InputError(f"a difficulty can be chosen for up to {MAX_RATED} cards, not {size}")


def _as_dealt(puzzle: PuzzleLike, rules: Rules) -> Puzzle:
    """A puzzle with its numbers in ascending order, unless their order matters."""
    numbers, target = make_puzzle(*as_pair(puzzle))
    return Puzzle(tuple(sorted(numbers)) if rules.order == "any" else numbers, target)


def _solvable(
    puzzles: Iterable[Puzzle], wanted: Test, rules: Rules, limits: Limits
) -> Iterator[GeneratedPuzzle]:
    """The puzzles that have a solution and are wanted, with the time limit on the wait for each."""
    deadline = monotonic() + limits.seconds
    for puzzle in puzzles:
        if monotonic() > deadline:
            raise LimitExceeded(f"{limits.out_of_time()}: such puzzles are rare, if there are more")
        if expression := solve_puzzle(puzzle, rules, limits):
            solved = GeneratedPuzzle(*puzzle, expression, rules, limits)
            if wanted(solved):
                yield solved
                deadline = monotonic() + limits.seconds


def _level_test(level: Level | None, deck: Deck, limits: Limits) -> Test:
    """Whether a puzzle is in the level's third of a sample, which is the same for every seed."""
    if level is None:
        return lambda puzzle: True
    solvable = _solvable(deck.shuffled("levels"), lambda puzzle: True, deck.game.rules, limits)
    sample = islice(solvable, _SAMPLE if deck.game.size <= 4 else _SAMPLE_OF_LARGE_HANDS)
    rated = sorted(puzzle.difficulty for puzzle in sample) or [inf]
    bounds = [rated[(len(rated) * thirds - 1) // 3] for thirds in (1, 2)]
    return lambda puzzle: LEVELS[bisect_left(bounds, puzzle.difficulty)] == level


_QUICK_TO_DEAL = 5000
_MOST_HANDS_TO_COUNT = 10**7
_DEALS_PER_COUNTED_HAND = 4


def deal(
    deck: Deck, seed: int, count: int, excluded: Collection[Puzzle], limits: Limits
) -> Iterator[Puzzle]:
    """The shuffled puzzles that are not excluded. Raises once a census shows `count` is too many.

    The census comes first if most of the deck is asked for, and otherwise when dealing has taken
    about as long as it will. Its outcome never changes which puzzles are dealt.
    """
    checkpoint = 0 if 2 * count > deck.puzzles else _DEALS_PER_COUNTED_HAND * deck.hands
    for place, puzzle in enumerate(deck.shuffled(seed)):
        if place == checkpoint and deck.puzzles > _QUICK_TO_DEAL:
            _check_supply(deck, count, excluded, limits)
        if puzzle not in excluded:
            yield puzzle


def too_few(count: int, found: int, kind: str, excluded: Collection[Puzzle]) -> InputError:
    """The error that says how many puzzles there are."""
    there_are = {0: f"are no {kind} puzzles", 1: f"is only 1 {kind} puzzle"}.get(
        found, f"are only {found} {kind} puzzles"
    )
    besides = " besides those excluded" if excluded else ""
    return InputError(f"cannot make {count}: there {there_are} of this kind{besides}")


def _check_supply(deck: Deck, count: int, excluded: Collection[Puzzle], limits: Limits) -> None:
    """Raise if there are provably fewer than `count` solvable puzzles."""
    supply = _count_solvable(deck, excluded, limits)
    if supply is not None and supply < count:
        raise too_few(count, supply, "solvable", excluded)
    if deck.puzzles < count:
        raise InputError(f"cannot make {count}: there are at most {deck.puzzles} of this kind")


def _count_solvable(deck: Deck, excluded: Collection[Puzzle], limits: Limits) -> int | None:
    """How many solvable puzzles are not excluded, or None if counting would take too long."""
    if deck.hands > _MOST_HANDS_TO_COUNT:
        return None
    budget = Budget(limits)
    try:
        counted = census(*deck.game, limits=limits, progress=lambda done, total: budget.spend())
    except LimitExceeded:
        return None
    lost = (solve(*puzzle, deck.game.rules, limits=limits) for puzzle in excluded if puzzle in deck)
    return counted.solvable - sum(expression is not None for expression in lost)
