"""The user's own solvers: a command, a Python function or a Prolog predicate."""
