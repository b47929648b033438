"""Python's values as Prolog text, and back."""

from collections.abc import Sequence

from sumgolf.game.expression import Expression
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import OPERATORS, Rules


def rules_term(rules: Rules) -> str:
    """The term that rules.pl takes."""
    return f"rules({rules.use},{rules.steps},{rules.zero_factor},{rules.zero_numerator})".lower()


def puzzle_term(puzzle: Puzzle) -> str:
    """The term that requests.pl takes. Prolog writes the fraction 5/2 as `5r2`."""
    return f"puzzle({list(puzzle.numbers)},{str(puzzle.target).replace('/', 'r')})"


def read_answer(words: Sequence[str]) -> Expression | None:
    """The expression that requests.pl printed in postfix, or None for `impossible`."""
    if words[0] == "impossible":
        return None
    return Expression(tuple(word if word in OPERATORS else int(word) for word in words))
