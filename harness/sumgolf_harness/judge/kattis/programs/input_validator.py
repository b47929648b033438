"""Whether the input on stdin is one that the hole may ask: exit code 42 if so, and 43 if not."""

import sys

from sumgolf_harness.judge.kattis.programs.shared import (
    ACCEPT,
    HOLE,
    REJECT,
    Illegal,
    cases_in,
    puzzle_in,
)


def validate(text: str) -> None:
    """Raise Illegal at the first thing that is wrong."""
    cases = cases_in(text)
    if not 1 <= len(cases) <= HOLE["most_cases"]:
        raise Illegal(f"an input has 1 to {HOLE['most_cases']} cases")
    for case in cases if HOLE["rules"] else ():
        numbers, target = puzzle_in(case)
        if len(numbers) not in HOLE["sizes"]:
            raise Illegal(f"no hand has {len(numbers)} numbers")
        for number in numbers:
            held = (copies for low, high, copies in HOLE["cards"] if low <= number <= high)
            if numbers.count(number) > next(held, 0):
                raise Illegal(f"the cards have no {number}, or not so many")
        low, high, denominator = HOLE["targets"]
        if target.denominator != denominator or not low <= target.numerator <= high:
            raise Illegal(f"{target} is not a target")


if __name__ == "__main__":
    try:
        validate(sys.stdin.buffer.read().decode())
    except (Illegal, ValueError) as error:
        print(error, file=sys.stderr)
        sys.exit(REJECT)
    sys.exit(ACCEPT)
