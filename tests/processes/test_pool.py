import multiprocessing
import os
import time
from functools import partial

import pytest

from sumgolf_harness.processes.pool import WorkerPool
from sumgolf_harness.processes.programs import CannotRun


def run(tasks, results):
    with WorkerPool(2) as pool:
        for task in tasks:
            results += pool.window.add(task)
        results += pool.window.drain()


def test_results_keep_their_order_behind_a_slow_task():
    results = []
    run([partial(time.sleep, 0.3), *(partial(int, n) for n in range(30))], results)
    assert results == [None, *range(30)]


def test_an_error_comes_after_the_results_before_it():
    results = []
    with pytest.raises(ValueError, match="invalid literal"):
        run([partial(int, text) for text in "12x4"], results)
    assert results == [1, 2]


def test_a_dead_worker_is_an_error():
    with pytest.raises(CannotRun, match="a worker was killed"):
        run([partial(os._exit, 1)], [])


def test_it_closes_while_one_worker_sleeps_and_another_is_half_way_through_a_result():
    with WorkerPool(2) as pool:
        pool.submit(partial(time.sleep, 600))
        pool.submit(partial(bytes, 10**7))
        time.sleep(0.5)
    assert multiprocessing.active_children() == []
