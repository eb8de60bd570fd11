"""Handing freed memory back to the system."""

import ctypes
import sys

import pyarrow as pa


def release_memory() -> None:
    """Arrow and glibc would keep what one stage of work has freed while the next took more."""
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
