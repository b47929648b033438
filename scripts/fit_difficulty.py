"""Fit the weights of `sumgolf.difficulty` to how long people take over hands of 24.

    python scripts/fit_difficulty.py human_times_24.csv

The table has the columns `Puzzles` and `AMT (s)`. Every third row is held out: it has no part in
the fit, and only shows how well the weights carry over to other hands.
"""

import argparse
import csv
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sumgolf import solutions
from sumgolf.generating.difficulty import HandTraits, SolutionTraits, hand_traits, solution_traits

Array: TypeAlias = NDArray[np.float64]

FOLDS = 5
ROUNDS = 40
DAMPING = 0.5
SPLIT = len(SolutionTraits._fields)


class Timed(NamedTuple):
    """A hand, with its traits, a row of traits for each solution, and its time as a difficulty."""

    numbers: tuple[int, ...]
    hand: Array
    solutions: Array
    observed: float


def read(path: Path) -> tuple[list[Timed], list[Timed]]:
    """The hands to fit to, and the hands to hold out."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        hands = [measure(row["Puzzles"], float(row["AMT (s)"])) for row in csv.DictReader(file)]
    return [hand for row, hand in enumerate(hands) if row % 3 != 2], hands[2::3]


def measure(cards: str, seconds: float) -> Timed:
    """One row of the table, on the scale where twice the time is two more."""
    numbers = tuple(map(int, cards.split()))
    traits = [solution_traits(solution) for solution in solutions(numbers, 24)]
    return Timed(numbers, np.array(hand_traits(numbers)), np.array(traits), 2 * np.log2(seconds))


def predict(timed: Timed, weights: Array) -> tuple[float, Array]:
    """A hand's difficulty under some weights, and its slope along each weight."""
    odds = np.exp(-timed.solutions @ weights[:SPLIT])
    slopes = np.concatenate([odds @ timed.solutions / odds.sum(), timed.hand])
    return timed.hand @ weights[SPLIT:] - np.log(odds.sum()), slopes


def fit(hands: list[Timed]) -> Array:
    """The least-squares weights, by damped Gauss-Newton steps, to two decimals."""
    weights = np.zeros(SPLIT + len(HandTraits._fields))
    observed = np.array([hand.observed for hand in hands])
    for _ in range(ROUNDS):
        predicted, slopes = zip(*(predict(hand, weights) for hand in hands), strict=True)
        weights += DAMPING * np.linalg.lstsq(slopes, observed - predicted, rcond=None)[0]
    return weights.round(2)


def cross_validated(hands: list[Timed]) -> list[float]:
    """Each hand's difficulty under weights that were fitted without its fold."""
    fits = [
        fit([hand for row, hand in enumerate(hands) if row % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    return [predict(hand, fits[row % FOLDS])[0] for row, hand in enumerate(hands)]


def rank_correlation(predicted: list[float], hands: list[Timed]) -> float:
    """Spearman's coefficient against the observed times. Ties share their mean rank."""
    columns = np.array([predicted, [hand.observed for hand in hands]])
    ranks = np.sign(columns[:, :, None] - columns[:, None, :]).sum(axis=2)
    return float(np.corrcoef(ranks)[0, 1])


def main() -> None:
    """Print the weights as source, and how well they rank the hands."""
    parser = argparse.ArgumentParser(description="Fit the weights of sumgolf.difficulty.")
    parser.add_argument("table", type=Path, help="a CSV file with `Puzzles` and `AMT (s)`")
    try:
        fitted, held_out = read(parser.parse_args().table)
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"cannot use the table: {error!r}")
    weights = fit(fitted)
    print("SOLUTION_WEIGHTS =", SolutionTraits(*weights[:SPLIT].tolist()))
    print("HAND_WEIGHTS =", HandTraits(*weights[SPLIT:].tolist()))
    for name, hands, predicted in (
        ("fitted", fitted, [predict(hand, weights)[0] for hand in fitted]),
        ("cross-validated", fitted, cross_validated(fitted)),
        ("held out", held_out, [predict(hand, weights)[0] for hand in held_out]),
    ):
        print(f"{name}: {rank_correlation(predicted, hands):.3f} on {len(hands)} hands")


if __name__ == "__main__":
    main()
