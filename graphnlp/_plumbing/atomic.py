"""Replacing a file all at once."""

import glob
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PARTIAL = ".partial"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file, readable by its owner only, that takes `path`'s place if the block succeeds."""
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=PARTIAL)
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    _sync_folder(path.parent)


def remove_partials(path: Path) -> None:
    """Delete what killed writers of `path` left. No other writer of it may be running."""
    prefix = f".{path.name}."
    for partial in path.parent.glob(f"{glob.escape(prefix)}*{PARTIAL}"):
        if "." not in partial.stem.removeprefix(prefix):  # else it is that of, say, `path`.old
            partial.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """So that a power cut cannot bring the old file back. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
