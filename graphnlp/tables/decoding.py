"""Turning a text file's bytes into text."""

import gzip
import io
from collections.abc import Iterator
from typing import IO, cast

import charset_normalizer

from graphnlp.errors import InputError

BLOCK = 1 << 20
GZIP = b"\x1f\x8b"


def decoded(file: IO[bytes], name: str) -> io.TextIOWrapper:
    """A seekable file as text with its line ends kept, unzipped if need be."""
    zipped = file.read(2) == GZIP
    file.seek(0)
    if zipped:
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    encoding = _encoding(file, name)
    file.seek(0)
    return io.TextIOWrapper(file, encoding=encoding, newline="")


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """A file in pieces that end at a line end, where one is near."""
    while block := file.read(BLOCK):
        yield block + file.readline(BLOCK)


def _encoding(file: IO[bytes], name: str) -> str:
    sample = next((block for block in blocks(file) if not _is_utf8(block)), None)
    if sample is None:
        return "utf-8-sig"
    matches = charset_normalizer.from_bytes(sample)
    if any("cp1252" in match.could_be_from_charset for match in matches):
        return "cp1252"
    if (best := matches.best()) is None:
        raise InputError(f"{name} is not text in a known encoding: save it as CSV UTF-8.")
    return best.encoding


def _is_utf8(block: bytes) -> bool:
    try:
        block.decode()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data" and len(block) >= 2 * BLOCK
    return b"\0" not in block or block.count(0) < len(block) / 4
