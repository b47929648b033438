"""Golf entries: their holes, how they are run, and their verdicts."""
