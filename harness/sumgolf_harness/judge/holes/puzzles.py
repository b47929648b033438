"""A hole of target puzzles, which a `[puzzles]` table describes in the options of `generate`."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any

from sumgolf.errors import InputError, LimitExceeded
from sumgolf.game.cards import Game, as_game, as_pool, as_targets, usual_game
from sumgolf.game.puzzle import Puzzle, make_puzzle
from sumgolf.game.rules import Rules, as_rules
from sumgolf.generating.deck import Deck
from sumgolf.generating.generator import LEVELS, Level, generate
from sumgolf.limits import DEFAULT_LIMITS, MAX_NUMBERS
from sumgolf.solvers.choice import solve
from sumgolf_harness.config import Settings
from sumgolf_harness.formats.files import read_file
from sumgolf_harness.formats.rows import ReadOptions
from sumgolf_harness.formats.writing import contest_text
from sumgolf_harness.judge.cases import Case, Hole, puzzle_case
from sumgolf_harness.judge.families import FAMILIES, draw

COUNT = 20
MOST_PUZZLES = 100_000
RULE_KEYS = {field.name.replace("_", "-"): field for field in fields(Rules)}

_KEYS = ("cards", "size", "target", "rules", *RULE_KEYS, "count", "runs", "unsolvable")
_KEYS += ("difficulty", "exclude", "shuffle", "seed")
_USUAL_RUNS, _MOST_RUNS_TO_COVER = 3, 20
_FROM_FAMILIES = Fraction(2, 3)


@dataclass(frozen=True, slots=True)
class PuzzleSet:
    """Which puzzles a hole asks, and how many in a run."""

    games: tuple[Game, ...]
    count: int
    runs: int | None
    unsolvable: float
    difficulty: Level | None
    excluded: frozenset[Puzzle]
    shuffle: bool
    seed: int | None
    table: Settings

    def cases(self, random: Random) -> Iterator[Case]:
        """Each run has its share of unsolvable puzzles. None is repeated while others are left."""
        random = random if self.seed is None else Random(self.seed)
        unsolvable = round(self.unsolvable * self.count)
        if 0 < self.unsolvable < 1 < self.count:
            unsolvable = min(max(unsolvable, 1), self.count - 1)
        shares = {True: self.count - unsolvable, False: unsolvable}
        shares = {solvable: share for solvable, share in shares.items() if share}
        covering = None if self.runs else self._runs_to_cover(shares, random)
        runs = self.runs or covering or _USUAL_RUNS
        streams = {
            solvable: cycle(self._drawn(solvable, share * runs, not covering, random))
            for solvable, share in shares.items()
        }
        for _ in range(runs):
            for solvable, share in shares.items():
                for puzzle in islice(streams[solvable], share):
                    yield puzzle_case(contest_text([puzzle]), puzzle, self.games[0].rules)

    def _runs_to_cover(self, shares: dict[bool, int], random: Random) -> int | None:
        """How many runs ask every puzzle, if the game is small enough for that."""
        puzzles = sum(Deck(game).puzzles for game in self.games)
        if self.difficulty or puzzles > 2 * _MOST_RUNS_TO_COVER * self.count:
            return None
        needed = max(
            -(-sum(1 for game in self.games for _ in self._plain(game, solvable, random)) // share)
            for solvable, share in shares.items()
        )
        return max(needed, 1) if needed <= _MOST_RUNS_TO_COVER else None

    def _drawn(self, solvable: bool, wanted: int, choosy: bool, random: Random) -> list[Puzzle]:
        """Different puzzles, as many of each size as of another; fewer if there are no more."""
        found: dict[Puzzle, Puzzle] = {}
        choosy = choosy and not (solvable and self.difficulty)
        tricky = int(wanted * _FROM_FAMILIES) if choosy else 0
        for source, enough in (self._tricky, tricky), (self._plain, wanted):
            streams = [source(game, solvable, random) for game in self.games]
            while streams and len(found) < enough:
                stream = streams.pop(0)
                if puzzle := next(stream, None):
                    found.setdefault(self._key(puzzle), puzzle)
                    streams.append(stream)
        if not found:
            key, kind = ("target", "has") if solvable else ("unsolvable", "lacks")
            raise self.table.error(key, f"no puzzle of this game {kind} a solution")
        return random.sample(list(found.values()), len(found))

    def _tricky(self, game: Game, solvable: bool, random: Random) -> Iterator[Puzzle]:
        """From each family in turn, until it finds nothing, or thrice nothing that is wanted."""
        if game.targets[0].denominator > 1:
            return  # the families know only whole targets
        tries = 100 if game.size <= 4 else 4
        lives = {each: 3 for each in FAMILIES.values() if not (solvable and each.impossible)}
        seen = set()
        while lives:
            for family in list(lives):
                drawn = draw(family, game, random, tries)
                puzzle = drawn and self._accepted(drawn, game, solvable)
                if puzzle and self._key(puzzle) not in seen:
                    seen.add(self._key(puzzle))
                    yield puzzle
                elif (left := lives.pop(family) - 1) > 0 and drawn:
                    lives[family] = left

    def _plain(self, game: Game, solvable: bool, random: Random) -> Iterator[Puzzle]:
        """The game's puzzles in a random order."""
        dealt, deadline = self._dealt(game, solvable, random), monotonic() + DEFAULT_LIMITS.seconds
        for numbers, target in dealt:
            if monotonic() > deadline:
                kind = "solvable" if solvable else "unsolvable"
                raise LimitExceeded(f"{DEFAULT_LIMITS.out_of_time()}: {kind} puzzles are rare here")
            if game.rules.order == "any":
                numbers = tuple(random.sample(numbers, len(numbers)))
            if puzzle := self._accepted(Puzzle(numbers, target), game, solvable):
                yield puzzle
                deadline = monotonic() + DEFAULT_LIMITS.seconds

    def _dealt(self, game: Game, solvable: bool, random: Random) -> Iterator[Puzzle]:
        seed = random.randrange(10**9)
        if not (solvable and self.difficulty):
            return Deck(game).shuffled(seed)
        pool, size, target, rules = game
        rated = partial(generate, seed=seed, cards=pool, size=size, target=target, rules=rules)
        rated = partial(rated, difficulty=self.difficulty, exclude=self.excluded)
        try:
            puzzles = rated(self.count * (self.runs or _USUAL_RUNS))
        except InputError:  # too few for every run to have its own
            puzzles = rated(self.count)
        return (Puzzle(each.numbers, each.target) for each in puzzles)

    def _accepted(self, puzzle: Puzzle, game: Game, solvable: bool) -> Puzzle | None:
        """A puzzle as it is to be asked, if it is of the kind that is wanted."""
        asked = puzzle if self.shuffle else self._key(puzzle)
        if _ascending(puzzle) in self.excluded or (solve(*asked, game.rules) is None) == solvable:
            return None
        return asked

    def _key(self, puzzle: Puzzle) -> Puzzle:
        """A puzzle with its numbers ascending, unless their order matters."""
        return _ascending(puzzle) if self.games[0].rules.order == "any" else puzzle


def hole_of(table: Settings, statement: Path) -> Hole:
    """The hole that a `[puzzles]` table describes."""
    table.only(*_KEYS)
    games = _games(table)
    count, runs = table.get("count", int, COUNT, positive), table.get("runs", int, None, positive)
    if count * (runs or 1) > MOST_PUZZLES:
        raise table.error("count", f"too many; the limit is {MOST_PUZZLES:,} in all the runs")
    asked = PuzzleSet(
        games,
        count,
        runs,
        table.get("unsolvable", float, 0, _share),
        table.get("difficulty", str, None, _level),
        frozenset(_excluded(table, games[0])),
        table.get("shuffle", bool, True),
        table.get("seed", int, None),
        table,
    )
    answer = partial(contest_answer, rules=games[0].rules)
    return Hole(asked.cases, answer, statement, cases_per_run=count, games=games)


def contest_answer(text: str, rules: Rules) -> str:
    """A right line for one instance of a contest file."""
    _, *numbers, target = text.split()
    return str(solve(*make_puzzle(map(int, numbers), target), rules) or "impossible")


def positive(number: int) -> int:
    """A count in the settings."""
    if number < 1:
        raise ValueError(f"must be 1 or more, not {number}")
    return number


def _games(table: Settings) -> tuple[Game, ...]:
    pool = table.get("cards", (str, list[int]), as_pool("1-13"), as_pool)
    rules = table.get("rules", str, as_rules(usual_game(pool)[-1]), as_rules)
    for key, field in RULE_KEYS.items():
        kinds = (list[str], str) if isinstance(field.default, tuple) else type(field.default)
        rules = table.get(key, kinds, rules, partial(_changed, rules, field.name))
    targets = table.get("target", (str, int, float), None, as_targets)

    def games(sizes: int | str) -> tuple[Game, ...]:
        span = as_targets(sizes)
        if not isinstance(span, range) or len(span) > MAX_NUMBERS:
            raise ValueError(f"{sizes!r} is not a size such as 4, or a range such as 3-4")
        return tuple(as_game(pool, size, targets, rules) for size in span)

    try:
        return tuple(table.get("size", (int, str), (), games) or games(usual_game(pool)[0]))
    except InputError as error:
        raise error if error.file else table.error("cards", error.cause) from None


def _changed(rules: Rules, field: str, value: Any) -> Rules:
    return replace(rules, **{field: value})


def _share(share: float) -> float:
    if not 0 <= share <= 1:
        raise ValueError(f"must be a share from 0 to 1, not {share}")
    return share


def _level(level: str) -> str:
    if level not in LEVELS:
        raise ValueError(f"must be one of {', '.join(LEVELS)}, not {level!r}")
    return level


def _excluded(table: Settings, game: Game) -> Iterator[Puzzle]:
    names = table.get("exclude", (list[str], str), [])
    reading = ReadOptions(default_target=game.targets[0])
    for name in [names] if isinstance(names, str) else names:
        for row in read_file(str(table.folder / name), reading, lambda note: None):
            if isinstance(row, InputError):
                raise row
            yield _ascending(row.puzzle)


def _ascending(puzzle: Puzzle) -> Puzzle:
    return Puzzle(tuple(sorted(puzzle.numbers)), puzzle.target)
