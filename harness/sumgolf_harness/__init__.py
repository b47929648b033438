"""Everything that reads files, runs other programs or prints: the harness around the library."""
