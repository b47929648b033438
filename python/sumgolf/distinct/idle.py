"""Idle steps, which use up cards and change nothing: `+0`, `*1`, `+3-3`, `*(2+2)/4`.

To a person it does not matter where such a step stands, nor whether it adds a difference or
multiplies by a quotient. So solutions are the same when they leave the same rest without it.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import combinations
from typing import TypeAlias

from sumgolf.distinct.forms import Form, inverted, negated, product, total, unsigned
from sumgolf.limits import Budget
from sumgolf.solvers.ratios import ZERO

Parts: TypeAlias = tuple[Form, ...]

_IDLE_VALUES = {"sum": (ZERO,), "product": ((1, 1), (-1, 1))}


def is_padded(form: Form, solutions: Collection[Form], budget: Budget) -> bool:
    """Whether a solution is one of the others with an idle step added."""
    return any(unsigned(rest) in solutions for rest, _ in _idle_steps(form, budget))


def likenesses(form: Form, budget: Budget, *, either_side: bool = True) -> Iterator[Hashable]:
    """Keys for a solution: two solutions that share a key are the same to a person.

    With `either_side`, a whole solution such as `1*(3-2)` is `1` with an idle step, and `3-2` too.
    """
    yield unsigned(form)
    for rest, step in _idle_steps(form, budget, either_side and form.kind == "product"):
        if _holds_zero(rest, budget):
            yield unsigned(rest)  # the step can move under that zero, where shapes do not count
        for shape in _shapes(step, budget):
            yield unsigned(rest), shape


def _idle_steps(
    form: Form, budget: Budget, either_side: bool = False
) -> Iterator[tuple[Form, Form]]:
    """Each way to take out terms that add up to 0, or factors that multiply to ±1: (rest, step)."""
    choices = [
        (taken, kept)
        for taken, kept in _divisions(form, budget)
        if _join(form, taken).value in _IDLE_VALUES[form.kind]
        and any(part.kind != "reciprocal" for part in kept)
    ]
    for taken, kept in choices:
        # Where either side could be the idle one, as in `1*(3-2)`, it is the longer.
        if either_side or (kept, taken) not in choices or _cards(taken) >= _cards(kept):
            yield _rebuilt(form, kept), _join(form, taken)
    for place, part in enumerate(form.parts):
        for rest, step in _idle_steps(part, budget):
            yield _rebuilt(form, (*form.parts[:place], rest, *form.parts[place + 1 :])), step


def _holds_zero(form: Form, budget: Budget) -> bool:
    """Whether a form is zero, or has terms that add up to zero."""
    return form.value == ZERO or any(step.value == ZERO for _, step in _idle_steps(form, budget))


def _shapes(step: Form, budget: Budget) -> Iterator[Hashable]:
    """An idle step as it stands, and as each pair of equal sides: `x-y` is then `x/y`."""
    yield _bare(step)
    if step.value in _IDLE_VALUES.get(step.kind, ()):
        for sides in _divisions(step, budget):
            yield frozenset(_bare(_join(step, side)) for side in sides)


def _bare(form: Form) -> Form:
    """A form, whatever its sign and whichever way up it is."""
    positive = unsigned(form)
    return positive if form.value == ZERO else min(positive, inverted(positive))


def _divisions(form: Form, budget: Budget) -> Iterator[tuple[Parts, Parts]]:
    """Each way to take some of the terms or factors and keep the others."""
    places = range(len(form.parts))
    for size in places[1:]:
        for chosen in combinations(places, size):
            budget.spend()
            yield (
                tuple(form.parts[place] for place in chosen),
                tuple(form.parts[place] for place in places if place not in chosen),
            )


def _join(like: Form, parts: Parts) -> Form:
    """Parts joined in the way that a form joins its own."""
    if like.kind == "reciprocal":
        return inverted(parts[0])
    return total(parts) if like.kind == "sum" else product(parts)


def _rebuilt(form: Form, parts: Parts) -> Form:
    """A form with other parts that make the same value, up to its sign."""
    joined = _join(form, parts)
    return joined if joined.value == form.value else negated(joined)


def _cards(parts: Parts) -> int:
    """How many cards some forms hold."""
    return sum(_cards(part.parts) if part.parts else 1 for part in parts)
