"""The models for clingo, CP-SAT and Z3, as package data."""
