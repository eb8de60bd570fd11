"""Keeping BLAS to one thread. On small problems its threads spend their time waiting."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits

_changing, _limit, _holders = threading.Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so the last of our threads to leave lifts it."""
    global _holders
    with _changing:
        if not _holders:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _holders += 1
    try:
        yield
    finally:
        with _changing:
            _holders -= 1
            if not _holders:
                _limit.close()
