"""Solvers behind one interface, wherever they run."""
