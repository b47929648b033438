"""Engines held against each other, and against the conformance groups."""
