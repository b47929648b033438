"""The vocabulary of the target puzzle: operators, rules, hands and expressions."""
