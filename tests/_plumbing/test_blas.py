from contextlib import ExitStack

import numpy  # noqa: F401
from threadpoolctl import threadpool_info, threadpool_limits

from graphnlp._plumbing.blas import one_blas_thread


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_the_limit_lasts_until_the_last_holder_leaves_in_whatever_order():
    with threadpool_limits(2, "blas"):
        first, second, before = ExitStack(), ExitStack(), blas_threads()
        first.enter_context(one_blas_thread())
        second.enter_context(one_blas_thread())
        first.close()
        assert blas_threads() <= {1}
        second.close()
        assert blas_threads() == before
