"""Tables of puzzles or of answers: CSV and its kin, plain lines, and JSON."""
