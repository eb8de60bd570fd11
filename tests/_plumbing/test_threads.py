from itertools import count, islice

import pytest

from graphnlp._plumbing.threads import in_parallel, streamed


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order_and_few_jobs_are_taken_ahead(threads):
    jobs = count()
    assert list(islice(streamed(str, jobs, threads), 50)) == list(map(str, range(50)))
    assert next(jobs) <= 50 + 2 * threads


def test_a_failed_job_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda number: 1 / number, [1, 0, 2], 2)
