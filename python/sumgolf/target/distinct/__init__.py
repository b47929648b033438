"""All the different solutions of a puzzle."""

from sumgolf.target.distinct.listing import DISTINCT, solutions

__all__ = ["DISTINCT", "solutions"]
