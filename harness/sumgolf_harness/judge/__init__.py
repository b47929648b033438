"""Running other people's programs: golf entries in a sandbox, and the conformance suite."""
