"""The one benchmark: every engine on the same work, each in a fresh process, verified."""
