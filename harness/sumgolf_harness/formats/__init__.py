"""Reading and writing puzzles: contest files and tables."""
