"""A hole as a problem package, in the legacy format of Kattis, which DOMjudge imports too."""
