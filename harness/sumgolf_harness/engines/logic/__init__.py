"""The engines of other logic systems: GNU Prolog, clingo, CP-SAT and Z3."""
