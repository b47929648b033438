"""All the different solutions of a puzzle."""

from sumgolf.distinct.listing import DISTINCT, solutions

__all__ = ["DISTINCT", "solutions"]
