"""The triangle puzzle: place numbers so that the three sides have equal sums."""

from sumgolf.triangle.effort import Effort
from sumgolf.triangle.methods import (
    LISTING_METHODS,
    METHODS,
    count_arrangements,
    count_classes,
    members,
)
from sumgolf.triangle.puzzle import Arrangement, Triangle

__all__ = [
    "LISTING_METHODS",
    "METHODS",
    "Arrangement",
    "Effort",
    "Triangle",
    "count_arrangements",
    "count_classes",
    "members",
]
