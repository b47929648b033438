"""What a source file costs: a lexer for each language, and one rule for them all."""
