"""Kernels: loops over arrays that numba compiles only once that would save time.

Loading numba costs more than classifying two hundred comments, so a kernel's own source runs
uncompiled on a short input. It then sees memoryviews, which yield Python's unbounded integers. To
give the same answer both ways, a kernel allocates nothing, indexes one element at a time, hashes
only with `mixed`, and starts a product of single-precision numbers with `1.0 *`.

The hottest kernels write a result first and count it afterwards, as in `count += wanted`. That
spares the processor a branch that it could not predict. Where `wanted` takes a lookup, an earlier
loop works it out, since on many machines a read waits until it is known where earlier writes go.
"""

import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any, cast

import numpy as np

from graphnlp._plumbing import intrinsics

LONG_INPUT = 25_000
"""A kernel whose first argument has this many elements is compiled."""

_patience = 0.4  # seconds of uncompiled work left before compiling pays
_inlined: list[Callable[..., Any]] = []
_loading = threading.Lock()


def compile_kernels() -> None:
    """Run every kernel compiled from now on, however short its input."""
    global _patience
    _patience = 0.0


def inline[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call `function`. Keep it in their file, the only one numba's cache watches."""
    _inlined.append(function)
    return function


def kernel[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Run `function` compiled and without the GIL when its first argument is long."""

    @wraps(function)
    def run(*args: Any) -> Any:
        global _patience
        if _patience > 0 and args[0].size < LONG_INPUT:
            started = time.thread_time()
            result = _uncompiled(function, args)
            _patience -= time.thread_time() - started
            return result
        compile_kernels()
        try:
            return _compiled(function)(*args)
        except OSError:  # A kernel opens no file, so it was compiled but the cache had no room.
            return _compiled(function)(*args)

    return run  # type: ignore[return-value]


def _uncompiled[R](function: Callable[..., R], args: tuple[Any, ...]) -> R:
    return function(*[arg.data if isinstance(arg, np.ndarray) else arg for arg in args])


@cache
def _compiled[R](function: Callable[..., R]) -> Callable[..., R]:
    with _loading:
        numba = _numba()
        while _inlined:
            numba.extending.register_jitable(_nrt=False)(_inlined.pop())
        function.__qualname__ = f"{function.__name__}_{_constants_digest(function):08x}"
        compiled = numba.njit(function, nogil=True, error_model="numpy", _nrt=False)
        # Before it reads its cache, numba would import all that it can compile, and SciPy with it.
        compiled.targetctx = compiled.targetctx.subtarget(refresh=lambda: None)
        with suppress(RuntimeError):  # No folder can be written to, so each process compiles.
            compiled.enable_caching()
        return cast(Callable[..., R], compiled)


def _constants_digest(function: Callable[..., Any]) -> int:
    """numba's cache goes by a kernel's name and file, and would miss a changed constant."""
    named = function.__globals__.values()
    constants = (each for each in named if isinstance(each, int | float | np.ndarray))
    return zlib.crc32(repr([np.asarray(each).tolist() for each in constants]).encode())


@cache
def _numba() -> Any:
    import tempfile

    import numba.extending

    # numba tests a folder with `tempfile`, which Windows' refusal sends through two billion names.
    tempfile.TMP_MAX = min(tempfile.TMP_MAX, 100)  # type: ignore[misc]
    intrinsics.register()
    # Once glibc has freed a block this large, it reuses the memory of smaller ones. Until then it
    # hands them back, and every batch pays to fault its arrays in again.
    np.empty(31 << 20, np.uint8)
    return numba
