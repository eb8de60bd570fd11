import threading
from itertools import count, islice

import pytest

from graphnlp._plumbing.threads import in_parallel, lazy, streamed


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order_and_few_jobs_are_taken_ahead(threads):
    jobs = count()
    assert list(islice(streamed(str, jobs, threads), 50)) == list(map(str, range(50)))
    assert next(jobs) <= 50 + 2 * threads


def test_a_failed_job_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda number: 1 / number, [1, 0, 2], 2)


def test_two_objects_work_out_a_lazy_property_at_once_and_only_once():
    both = threading.Barrier(2, timeout=10)

    class Waiter:
        @lazy
        def turn(self):
            return both.wait()

    waiters = [Waiter(), Waiter()]
    turns = in_parallel(lambda waiter: waiter.turn, waiters, 2)
    assert sorted(turns) == [0, 1]
    assert [waiter.turn for waiter in waiters] == turns
