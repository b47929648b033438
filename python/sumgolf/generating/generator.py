"""`generate`: puzzles in a seeded random order, none of them twice."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from hashlib import shake_128
from itertools import islice
from math import inf
from random import SystemRandom
from time import monotonic
from typing import Literal, TypeAlias, TypeVar, get_args

from sumgolf.census import census
from sumgolf.distinct import solutions
from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.cards import CardPool, Targets, as_game
from sumgolf.game.expression import Expression
from sumgolf.game.hands import Hand
from sumgolf.game.puzzle import Puzzle, PuzzleLike, TargetLike, Value, as_pair, make_puzzle
from sumgolf.game.rules import Rules
from sumgolf.generating.deck import Deck
from sumgolf.generating.difficulty import assess
from sumgolf.limits import DEFAULT_LIMITS, Budget, Limits
from sumgolf.solvers.choice import solve, solve_puzzle

T = TypeVar("T")

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

MAX_RATED = 6
"""A larger hand has too many solutions to list for every puzzle of a set."""

_SAMPLE = 300
_SAMPLE_OF_LARGE_HANDS = 60
_EARLY = 0.95  # of the time limit is left


@dataclass(frozen=True, slots=True)
class GeneratedPuzzle:
    """A puzzle, with the solver's solution, or None if it has none. The rest is found on demand."""

    numbers: Hand
    target: Value
    expression: Expression | None = field(compare=False)
    rules: Rules = field(repr=False)
    limits: Limits = field(repr=False, compare=False)

    def solutions(self) -> list[Expression]:
        """Its distinct solutions, simplest first."""
        return solutions(self.numbers, self.target, self.rules, limits=self.limits)

    @property
    def difficulty(self) -> float:
        """How hard it is, as `sumgolf.difficulty` says."""
        return assess(Puzzle(self.numbers, self.target), self.rules, self.limits).difficulty


class _Wait(Budget):
    """The time limit on the wait for the next puzzle, which all the work on the way shares."""

    def restart(self) -> None:
        self.deadline = monotonic() + self.limits.seconds

    def run(self, search: Callable[[Puzzle, Rules, Limits], T], puzzle: Puzzle, rules: Rules) -> T:
        """Lending costs much beside a small search, so an early one gets the whole limit."""
        if self.deadline - monotonic() > _EARLY * self.limits.seconds:
            return search(puzzle, rules, self.limits)
        return self.lend(partial(search, puzzle, rules))


Test: TypeAlias = Callable[[Puzzle], bool]


def generate(
    count: int,
    *,
    seed: int | None = None,
    cards: CardPool | str | Sequence[int] = "1-13",
    size: int | range | None = None,
    target: TargetLike | Targets | None = None,
    rules: Rules | str | None = None,
    difficulty: Level | None = None,
    exclude: Iterable[PuzzleLike] = (),
    limits: Limits = DEFAULT_LIMITS,
    progress: Callable[[int, int], None] = lambda done, total: None,
    unsolvable: float | Fraction = 0,
    shuffle: bool = False,
) -> list[GeneratedPuzzle]:
    """`count` different solvable puzzles; with a seed, always the same ones in the same order.

    A range of sizes take turns. `unsolvable` is the share that have no solution instead, and
    `shuffle` deals each hand in a random order.
    What is not given is as in 24, or in Countdown for its tiles. Raises InputError, saying how many
    there are, if there are fewer; and LimitExceeded if the limits end the search for any one.
    """
    sizes = size if isinstance(size, range) else [size]
    if not sizes:
        raise InputError("the range of sizes is empty")
    decks = [Deck(as_game(cards, each, target, rules)) for each in sizes]
    game = decks[-1].game
    _check_request(count, max(deck.game.size for deck in decks), difficulty)
    share = _as_share(unsolvable)
    excluded = {_as_dealt(puzzle, game.rules) for puzzle in exclude}
    key = fresh_seed() if seed is None else seed
    wanted = {False: _part(count, share), True: count - _part(count, share)}
    if (len(decks) > 1 or share) and count > (most := sum(deck.puzzles for deck in decks)):
        raise InputError(f"cannot make {count}: there are at most {most} of this kind")

    wait = _Wait(limits)

    def of_kind(deck: Deck, solvable: bool) -> Iterator[GeneratedPuzzle]:
        if solvable and len(decks) == 1:
            dealt = deal(deck, key, wanted[True], excluded, wait)
        else:
            dealt = (puzzle for puzzle in deck.shuffled(key) if puzzle not in excluded)
        test = _level_test(difficulty if solvable else None, deck, wait)
        yield from _solved(dealt, test, game.rules, wait, solvable)

    found = {kind: _in_turn([of_kind(deck, kind) for deck in decks]) for kind in wanted}
    puzzles: list[GeneratedPuzzle] = []
    made = {False: 0, True: 0}
    for done in range(1, count + 1):
        solvable = not share or _part(done, share) == made[False]
        if (puzzle := next(found[solvable], None)) is None:
            kind = (difficulty or "solvable") if solvable else "unsolvable"
            raise too_few(wanted[solvable], made[solvable], kind, excluded)
        made[solvable] += 1
        puzzles.append(_shuffled(puzzle, key) if shuffle and game.rules.order == "any" else puzzle)
        progress(done, count)
        wait.restart()
    return puzzles


def _as_share(share: float | Fraction) -> Fraction:
    if not isinstance(share, int | float | Fraction) or not 0 <= share <= 1:
        raise InputError(f"the share of unsolvable puzzles is from 0 to 1, not {share}")
    return Fraction(str(share))


def _part(count: int, share: Fraction) -> int:
    """A share of a count, to the nearest integer."""
    return (2 * count * share + 1) // 2


def _in_turn(sources: Iterable[Iterator[GeneratedPuzzle]]) -> Iterator[GeneratedPuzzle]:
    """One from each source, round and round, until all have run out."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        if (puzzle := next(source, None)) is not None:
            yield puzzle
            waiting.append(source)


def _shuffled(puzzle: GeneratedPuzzle, seed: int) -> GeneratedPuzzle:
    """The same puzzle, with its hand in an order that depends on it and the seed alone."""
    hand = puzzle.numbers
    noise = shake_128(f"{seed}/{hand}/{puzzle.target}".encode()).digest(8 * len(hand))
    places = sorted(range(len(hand)), key=lambda place: noise[8 * place : 8 * place + 8])
    return replace(puzzle, numbers=tuple(hand[place] for place in places))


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


def _solved(
    puzzles: Iterable[Puzzle], wanted: Test, rules: Rules, wait: _Wait, solvable: bool = True
) -> Iterator[GeneratedPuzzle]:
    """The wanted puzzles that have a solution, or that have none."""
    limits = wait.limits
    for puzzle in puzzles:
        if monotonic() > wait.deadline:
            raise LimitExceeded(f"{limits.out_of_time()}: such puzzles are rare, if there are more")
        expression = wait.run(solve_puzzle, puzzle, rules)
        if (expression is not None) == solvable and wanted(puzzle):
            yield GeneratedPuzzle(*puzzle, expression, rules, limits)


def _level_test(level: Level | None, deck: Deck, wait: _Wait) -> Test:
    """Whether a puzzle is in the level's third of a sample, which is the same for every seed."""
    if level is None:
        return lambda puzzle: True
    rules = deck.game.rules

    def rate(puzzle: Puzzle) -> float:
        return wait.run(assess, puzzle, rules).difficulty

    solvable = _solved(deck.shuffled("levels"), lambda puzzle: True, rules, wait)
    sample = islice(solvable, _SAMPLE if deck.game.size <= 4 else _SAMPLE_OF_LARGE_HANDS)
    rated = sorted(rate(Puzzle(each.numbers, each.target)) for each in sample) or [inf]
    bounds = [rated[(len(rated) * thirds - 1) // 3] for thirds in (1, 2)]
    return lambda puzzle: LEVELS[bisect_left(bounds, rate(puzzle))] == level


_QUICK_TO_DEAL = 5000
_MOST_HANDS_TO_COUNT = 10**7
_DEALS_PER_COUNTED_HAND = 4


def deal(
    deck: Deck, seed: int, count: int, excluded: Collection[Puzzle], budget: Budget
) -> Iterator[Puzzle]:
    """The shuffled puzzles that are not excluded. Raises once a census shows `count` is too many.

    The census comes first if most of the deck is asked for, and otherwise when dealing has taken
    about as long as it will. Its outcome never changes which puzzles are dealt.
    """
    checkpoint = 0 if 2 * count > deck.puzzles else _DEALS_PER_COUNTED_HAND * deck.hands
    for place, puzzle in enumerate(deck.shuffled(seed)):
        if place == checkpoint and deck.puzzles > _QUICK_TO_DEAL:
            _check_supply(deck, count, excluded, budget)
        if puzzle not in excluded:
            yield puzzle


def too_few(count: int, found: int, kind: str, excluded: Collection[Puzzle]) -> InputError:
    """The error that says how many puzzles there are."""
    there_are = {0: f"are no {kind} puzzles", 1: f"is only 1 {kind} puzzle"}.get(
        found, f"are only {found} {kind} puzzles"
    )
    besides = " besides those excluded" if excluded else ""
    return InputError(f"cannot make {count}: there {there_are} of this kind{besides}")


def _check_supply(deck: Deck, count: int, excluded: Collection[Puzzle], budget: Budget) -> None:
    """Raise if there are provably fewer than `count` solvable puzzles."""
    supply = _count_solvable(deck, excluded, budget)
    if supply is not None and supply < count:
        raise too_few(count, supply, "solvable", excluded)
    if deck.puzzles < count:
        raise InputError(f"cannot make {count}: there are at most {deck.puzzles} of this kind")


def _count_solvable(deck: Deck, excluded: Collection[Puzzle], budget: Budget) -> int | None:
    """How many solvable puzzles are not excluded, or None if counting would take too long."""
    if deck.hands > _MOST_HANDS_TO_COUNT:
        return None
    limits = budget.limits
    try:
        counted = census(*deck.game, limits=limits, progress=lambda done, total: budget.spend())
    except LimitExceeded:
        return None
    lost = (solve(*puzzle, deck.game.rules, limits=limits) for puzzle in excluded if puzzle in deck)
    return counted.solvable - sum(expression is not None for expression in lost)
