"""Sets of solvable puzzles, and how hard each is."""
