"""Sharing work among the processor's cores. Kernels and numpy run without the GIL."""

import os
from collections.abc import Callable, Sequence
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
    if threads is not None and threads < 1:
        raise InputError("The number of threads must be at least 1.")
    if len(jobs) <= 1 or (threads := threads or _cores()) == 1:
        return list(map(work, jobs))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, jobs))


def _cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(allowed) or os.cpu_count() or 1, _MOST_THREADS)
