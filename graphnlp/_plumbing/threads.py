"""Sharing work among the processor's cores. Kernels and numpy run without the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from graphnlp.errors import InputError

_MOST_THREADS = 8


def in_parallel[Job, T](
    work: Callable[[Job], T], jobs: Sequence[Job], threads: int | None = None
) -> list[T]:
    """Each job's result, in order. By default there is a thread for each core."""
    return list(streamed(work, jobs, min(thread_count(threads), max(len(jobs), 1))))


def streamed[Job, T](
    work: Callable[[Job], T], jobs: Iterable[Job], threads: int | None
) -> Iterator[T]:
    """Each job's result, in order, with only a few jobs taken ahead of the one being read."""
    threads = thread_count(threads)
    if threads == 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    started: deque[Future[T]] = deque()
    try:
        for job in jobs:
            started.append(pool.submit(work, job))
            if len(started) > 2 * threads:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def thread_count(threads: int | None) -> int:
    if threads is None:
        return min(os.process_cpu_count() or 1, _MOST_THREADS)
    if threads < 1:
        raise InputError("The number of threads must be at least 1.")
    return threads
