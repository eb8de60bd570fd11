"""Sharing work among the processor's cores. Kernels and numpy run without the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from graphnlp.errors import InputError

Job = TypeVar("Job")
T = TypeVar("T")

_MOST_THREADS = 8


class lazy(Generic[T]):
    """A cached property. In Python 3.11, `functools`' lets one thread at a time compute it."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


def in_parallel(
    work: Callable[[Job], T], jobs: Sequence[Job], threads: int | None = None
) -> list[T]:
    """Each job's result, in order. By default there is a thread for each core."""
    return list(streamed(work, jobs, min(_count(threads), max(len(jobs), 1))))


def streamed(work: Callable[[Job], T], jobs: Iterable[Job], threads: int | None) -> Iterator[T]:
    """Each job's result, in order, with only a few jobs taken ahead of the one being read."""
    threads = _count(threads)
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


def _count(threads: int | None) -> int:
    if threads is None:
        allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return min(len(allowed) or os.cpu_count() or 1, _MOST_THREADS)
    if threads < 1:
        raise InputError("The number of threads must be at least 1.")
    return threads
