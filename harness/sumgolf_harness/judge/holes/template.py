"""The first files of a new hole of target puzzles: its settings, and a statement of its rules."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from sumgolf.game.cards import UNLIMITED, CardPool, Game, Targets, as_pool
from sumgolf.game.rules import RULE_SETS, Rules
from sumgolf_harness.judge.holes.puzzles import RULE_KEYS
from sumgolf_harness.processes.runs import HOLE_LIMITS

_STEPS = {
    "rational": "Arithmetic is exact, and a step may give any rational.",
    "integer": "Every step must give an integer.",
    "natural": "Every number and step must be an integer, zero or more.",
    "positive": "Every number and step must be a positive integer.",
}
_UNARY = {"neg": "`-x`", "sqrt": "`sqrt(x)`", "factorial": "`x!`"}


def settings_text(name: str, game: Game, count: int, unsolvable: float) -> str:
    """A hole.toml. Its rules are the nearest named ones, and what differs from them."""
    changes = {each: dict(_changes(rules, game.rules)) for each, rules in RULE_SETS.items()}
    nearest = min(changes, key=lambda each: len(changes[each]))
    puzzles = {"rules": nearest, **changes[nearest], "cards": _cards_text(game.pool)}
    puzzles |= {"size": game.size, "target": _targets_text(game.targets, "-")}
    lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in puzzles.items())
    return (
        f"format = 1\nname = {json.dumps(name, ensure_ascii=False)}\n\n"
        "# If you change the puzzles, change the statement in README.md too.\n"
        f"[puzzles]\n{lines}"
        f"count = {count}  # in one run of an entry\n"
        f"unsolvable = {unsolvable:g}  # the share that has no solution\n\n"
        f"[limits]\nseconds = {HOLE_LIMITS.seconds:g}  # of CPU, for one run\n"
    )


def statement_text(
    name: str, game: Game, count: int, unsolvable: float, examples: Sequence[tuple[str, str]]
) -> str:
    """A README.md that states the game, with some instances and their answers."""
    pool, size, targets, rules = game
    target = "The target is" if len(targets) == 1 else "A target is an integer from"
    paragraphs = [
        " ".join(_rules_text(rules)),
        f"**Input**: up to {count} instances, three lines each: how many numbers, the numbers with "
        f"one space between them, and the target. A hand has {size} of these numbers: "
        f"{_cards_in_words(pool)}. {target} {_targets_text(targets, ' to ')}. "
        + "Every instance has a solution. " * (not unsolvable)
        + "Read to the end of the input.",
        "**Output**: one line an instance, with any expression that makes the target"
        + ", or `impossible` if there is none" * bool(unsolvable)
        + ". Spare parentheses and spaces are fine"
        + "; a unary minus is not" * ("neg" not in rules.unary)
        + ". A negative number is written as `(-3)`" * (pool.cards[0] < 0)
        + ". Exit with code 0.",
    ]
    text = "\n\n".join(textwrap.fill(each, 100, break_on_hyphens=False) for each in paragraphs)
    given, printed = "".join(case for case, _ in examples), "".join(f"{a}\n" for _, a in examples)
    return (
        f"# The {name} hole\n\n{text}\n\nFor this input:\n\n```text\n{given}```\n\n"
        f"a right output is:\n\n```text\n{printed}```\n"
    )


def spans(pool: CardPool) -> list[tuple[int, int, int]]:
    """A pool as runs of consecutive cards: the first, the last, and the copies of each."""
    runs = groupby(range(len(pool.cards)), lambda at: (pool.cards[at] - at, pool.copies[at]))
    places = ((list(run), copies) for (_, copies), run in runs)
    return [(pool.cards[run[0]], pool.cards[run[-1]], copies) for run, copies in places]


def _changes(named: Rules, rules: Rules) -> Iterator[tuple[str, object]]:
    for key, field in RULE_KEYS.items():
        if getattr(rules, field.name) != getattr(named, field.name):
            yield key, getattr(rules, field.name)


def _cards_text(pool: CardPool) -> str:
    if pool == as_pool("countdown"):
        return "countdown"
    counted = set(pool.copies) != {UNLIMITED}
    return ",".join(
        (str(low) if low == high else f"{low}-{high}") + f"x{copies}" * counted
        for low, high, copies in spans(pool)
    )


def _cards_in_words(pool: CardPool) -> str:
    def times(copies: int) -> str:
        if copies >= UNLIMITED:
            return "any number of times"
        return "at most " + {1: "once", 2: "twice"}.get(copies, f"{copies} times")

    return "; ".join(
        ", ".join(str(low) if low == high else f"{low} to {high}" for low, high, _ in run)
        + f", each {times(copies)}"
        for copies, run in groupby(spans(pool), lambda span: span[2])
    )


def _targets_text(targets: Targets, between: str) -> str:
    return str(targets[0]) if len(targets) == 1 else f"{targets[0]}{between}{targets[-1]}"


def _rules_text(rules: Rules) -> Iterator[str]:
    yield f"Make each target from its numbers with `{' '.join(rules.operators)}` and parentheses."
    use = "every number exactly once" if rules.use == "all" else "each number at most once"
    yield f"Use {use}, {'in any order' if rules.order == 'any' else 'in the order given'}."
    if rules.join:
        yield "Numbers that are not negative may stand side by side, as `44`, but no 0 may lead."
    if rules.unary:
        allowed = ", ".join(_UNARY.get(name, name) for name in rules.unary)
        yield f"You may also use {allowed}, at most {rules.unary_run} in a row on one value."
    yield _STEPS[rules.steps]
    if "/" in rules.operators:
        yield "Nothing may be divided by zero."
    if not rules.zero_numerator:
        yield "Zero may not be divided."
    if not rules.zero_factor:
        yield "Neither side of a `*` may be zero."
    if "^" in rules.operators:
        yield "`^` groups to the right."
        yield "Zero has only positive powers, and a negative number only whole ones."
    if "^" in rules.operators or "sqrt" in rules.unary:
        yield "A root or a power must be rational."
    if "factorial" in rules.unary:
        yield "`x!` needs an integer, zero or more."
    if rules.bound:
        yield f"No numerator or denominator may have more than {rules.max_digits} digits."
