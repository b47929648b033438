"""A census on several cores: by the kernel's threads where it sweeps, and else by processes."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial

from sumgolf.census import Survey, Tally


def run_survey(
    survey: Survey, jobs: int, take: Callable[[Tally], None], progress: Callable[[int, int], None]
) -> None:
    """Count every batch, and hand over the tallies in order."""
    total, done = survey.game.pool.count_hands(survey.game.size), 0
    if jobs == 1 or survey.is_threaded or total <= survey.batch_size:
        for tally in replace(survey, limits=replace(survey.limits, threads=jobs)).tallies(progress):
            take(tally)
        return

    from sumgolf_harness.engines.pool import WorkerPool

    def deliver(tally: Tally) -> None:
        nonlocal done
        done += len(tally.hands)
        take(tally)
        progress(done, total)

    share = replace(survey, limits=survey.limits.share(jobs))
    with closing(WorkerPool(jobs, deliver)) as workers:
        for batch in share.batches():
            workers.submit(partial(share.count, batch))
        workers.drain()
