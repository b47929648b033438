"""Child processes: a pool of workers, limits on a child, and the sandbox."""
