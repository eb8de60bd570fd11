"""Refusing a file that would exhaust memory, before it does."""

import io
from collections.abc import Iterator
from typing import IO, cast

from graphnlp.errors import InputError

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 16_384
MAX_LINE = 1 << 24


def check_bytes(size: int, name: str) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise InputError(f"{name} holds more than {limit} MB: save its table as a plain CSV file.")


def check_length(text: io.TextIOWrapper, name: str) -> None:
    """For a text file that is to be held whole. It may be compressed, so its size is no guide."""
    file = cast(IO[bytes], text.buffer)
    check_bytes(file.seek(MAX_BYTES) + len(file.read(1)), name)
    text.seek(0)


def check_span(height: int, width: int, name: str) -> None:
    """For a table that is to be held whole, empty cells included."""
    if height * width > MAX_CELLS or width > MAX_COLUMNS:
        raise InputError(
            f"{name} has a table that spans more than {MAX_CELLS:,} cells or {MAX_COLUMNS:,} "
            "columns: copy what you need to a new workbook."
        )


def lines_of(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    """A file's lines, from its start."""
    text.seek(0)
    while line := text.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            raise InputError(f"{name} has a line of over {MAX_LINE:,} characters: split it up.")
        yield line
