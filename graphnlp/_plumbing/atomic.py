"""Replacing a file all at once."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from graphnlp._plumbing.private import private_file, private_folder

PARTIAL = ".partial"
_WAITS = [0.05] * 100 if sys.platform == "win32" else []


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file, readable by its owner only, that takes `path`'s place if the block succeeds."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.urandom(6).hex()}{PARTIAL}")
    try:
        with private_file(partial) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        when_free(lambda: partial.replace(path))
    finally:
        _remove(partial)
    _sync_folder(path.parent)


@contextmanager
def scratch_beside(file: BinaryIO) -> Iterator[Path]:
    """A private folder for the parts of a file from `replacing`. It counts as a partial file."""
    partial = Path(file.name)
    folder = partial.with_stem(f"{partial.stem}-{os.urandom(2).hex()}")
    try:
        private_folder(folder)
        yield folder
    finally:
        _remove(folder)


def remove_partials(path: Path) -> None:
    """Delete what killed writers of `path` left. No other writer of it may be running."""
    prefix = f".{path.name}."
    for partial in path.parent.glob(f"{glob.escape(prefix)}*{PARTIAL}"):
        if "." not in partial.stem.removeprefix(prefix):  # else it is that of, say, `path`.old
            _remove(partial)


def when_free[T](action: Callable[[], T]) -> T:
    """Windows denies access to a file while a reader or a virus scanner has it open, so wait."""
    for seconds in _WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def _remove(partial: Path) -> None:
    if partial.is_dir():
        when_free(lambda: shutil.rmtree(partial))
    else:
        when_free(lambda: partial.unlink(missing_ok=True))


def _sync_folder(folder: Path) -> None:
    """So that a power cut cannot bring the old file back. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
