"""The searches for the target puzzle, and the choice among them."""
