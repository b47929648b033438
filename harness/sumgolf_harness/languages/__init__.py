"""The languages of entries: a record and a lexer each, and one cost rule for them all."""
