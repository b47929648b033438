"""`python -m sumgolf_harness` is the `sumgolf` command."""

from sumgolf_harness.cli.main import main

if __name__ == "__main__":
    main()
