raise SystemExit("bwrap: No permissions to create new namespace")
