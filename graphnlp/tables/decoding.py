"""Turning a text file's bytes into text."""

import gzip
import io
from collections.abc import Iterator
from typing import IO, cast

BLOCK = 1 << 20
GZIP = b"\x1f\x8b"
ENCODINGS = [
    *("utf-8-sig", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "gb18030"),
    *(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1257))),
]
"""What Windows and Excel save in. Every further candidate makes a short file harder to tell."""


def decoded(file: IO[bytes], encoding: str | None = None) -> io.TextIOWrapper:
    """A seekable file as text with its line ends kept, unzipped if need be."""
    zipped = file.read(2) == GZIP
    file.seek(0)
    if zipped:
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    encoding = encoding or _encoding(file)
    file.seek(0)
    return io.TextIOWrapper(file, encoding=encoding, newline="")


def start_of(text: io.TextIOWrapper) -> str:
    """The first block of a file, without leading space. The file stays at its start."""
    start = text.read(BLOCK)
    text.seek(0)
    return start.lstrip()


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """A file in pieces that each end with a line, unless it is very long."""
    while block := file.read(BLOCK):
        yield block + file.readline(BLOCK)


def _encoding(file: IO[bytes]) -> str:
    sample = next((block for block in blocks(file) if not block.isascii() or 0 in block), b"")
    if _is_utf8(sample):
        return "utf-8-sig"
    import chardet

    guess = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(sample))
    return guess["encoding"] or "utf-8-sig"


def _is_utf8(sample: bytes) -> bool:
    """Even with a few stray bytes. Reading stops at those; a code page would garble the rest."""
    text = sample.decode(errors="ignore")
    valid = len(text.encode())
    return len(sample) - valid <= valid - len(text) and 0 not in sample
