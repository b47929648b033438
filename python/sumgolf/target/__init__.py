"""The target puzzle: make a target from some numbers with + - * /."""
