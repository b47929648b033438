"""A normal form in which expressions are equal exactly when they are equal as algebra.

Read each card as an unknown of its own. No unknown then occurs twice, so nothing cancels and
nothing factors out: two expressions are the same function only if they differ in the order and
grouping of sums and products, or in where their minus signs stand. So a form is a sorted sum of
signed terms, or one sign and a sorted product of unsigned factors. A card is known by its number
alone, which makes equal cards interchangeable.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sumgolf.game.puzzle import Value
from sumgolf.solvers.ratios import Ratio, reduced


class Form(NamedTuple):
    """A card, a sum, a product or a reciprocal, with its value."""

    kind: str
    """`card`, `sum`, `product` or `reciprocal`. Any other is an unknown, treated as a card is."""
    value: Ratio
    parts: tuple["Form", ...] = ()
    sign: int = 1
    """Of a card or a product. It is 0 where both signs give the same form, as in `(3-3)*5`."""


def card(number: Value) -> Form:
    """A dealt number."""
    return Form("card", number.as_integer_ratio())


def combine(left: Form, operator: str, right: Form) -> Form:
    """The form of one step."""
    if operator in "+-":
        return total((left, right if operator == "+" else negated(right)))
    return product((left, right if operator == "*" else inverted(right)))


def total(terms: Iterable[Form]) -> Form:
    """The sum of one or more forms."""
    parts: list[Form] = []
    p, q = 0, 1
    for term in terms:
        parts += term.parts if term.kind == "sum" else (term,)
        r, s = term.value
        p, q = p * s + r * q, q * s
    return parts[0] if len(parts) == 1 else Form("sum", reduced(p, q), tuple(sorted(parts)))


def product(factors: Iterable[Form]) -> Form:
    """The product of one or more forms."""
    parts: list[Form] = []
    p = q = sign = 1
    for factor in factors:
        if factor.kind == "product":
            parts += factor.parts
            sign *= factor.sign
        else:
            parts.append(unsigned(factor))
            sign *= _sign(factor)
        p, q = p * factor.value[0], q * factor.value[1]
    if len(parts) == 1:
        return negated(parts[0]) if sign < 0 else parts[0]
    return Form("product", reduced(p, q), tuple(sorted(parts)), sign)


def negated(form: Form) -> Form:
    """Minus a form."""
    kind, (p, q), parts, sign = form
    if kind in ("sum", "reciprocal"):
        return Form(kind, (-p, q), tuple(sorted(map(negated, parts))))
    return Form(kind, (-p, q), parts, -sign)


def inverted(form: Form) -> Form:
    """One over a form whose value is not zero."""
    kind, (p, q), parts, sign = form
    if kind == "reciprocal":
        return parts[0]
    if kind == "product":
        return Form(kind, reduced(q, p), tuple(sorted(map(inverted, parts))), sign)
    return Form("reciprocal", reduced(q, p), (form,))


def unsigned(form: Form) -> Form:
    """The same one of a form and its negation, whichever is given: the positive one, if any."""
    return form if form.value[0] > 0 else max(form, negated(form))


def _sign(form: Form) -> int:
    """What `unsigned(form)` is multiplied by to give the form back, or 0 if either sign does."""
    if form.value[0] > 0:
        return 1
    opposite = negated(form)
    return (form > opposite) - (form < opposite)
