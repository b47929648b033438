"""A failed case, as `judge` and `conform` show it."""

from sumgolf_harness.judge.cases import Failure


def failure_text(failure: Failure) -> str:
    """The instance stands at the margin, ready to paste; what came of it is indented."""
    printed = "nothing" if failure.printed is None else failure.printed or "an empty line"
    return f"{failure.instance}  printed: {printed}\n  why: {failure.reason}"


def failure_json(failure: Failure | None) -> dict[str, object] | None:
    """The same, for JSON."""
    return failure._asdict() if failure else None
