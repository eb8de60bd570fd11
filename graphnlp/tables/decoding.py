"""Turning a text file's bytes into text."""

import codecs
import gzip
import io
import re
from collections.abc import Iterator
from typing import IO, cast

import charset_normalizer

from graphnlp.errors import InputError

BLOCK = 1 << 20
ENOUGH_TO_GUESS = 1000
"""How many bytes outside ASCII it takes to tell one script's code page from another's."""
GZIP = b"\x1f\x8b"
MARKS = {b"\xff\xfe\0\0": "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
CODE_PAGES = [f"cp{page}" for page in (874, 932, 936, 949, 950, *range(1250, 1258))]
MAC_APOSTROPHE = re.compile(rb"[a-z]\xd5[a-z]")
ANOTHER_SCRIPT = re.compile(rb"[^\0-\x7f\x85\x91-\x97\xa0\xa3]{4}|[a-z][\xb3\xb9][a-z]")
"""What Windows-1252 would read as a run of accents, or as a symbol inside a word."""


def decoded(file: IO[bytes], name: str, encoding: str | None = None) -> io.TextIOWrapper:
    """A seekable file as text with its line ends kept, unzipped if need be."""
    zipped = file.read(2) == GZIP
    file.seek(0)
    if zipped:
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    encoding = encoding or _encoding(file, name)
    file.seek(0)
    return io.TextIOWrapper(file, encoding=encoding, newline="")


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """A file in pieces that each end on an ASCII byte, so as to split no UTF-8 character."""
    while block := file.read(BLOCK):
        rest = bytearray(block[-1:])
        while rest[-1] > 0x7F and len(rest) < BLOCK and (byte := file.read(1)):
            rest += byte
        yield block + rest[1:]


def _encoding(file: IO[bytes], name: str) -> str:
    accented = False
    for block in blocks(file):
        if not _is_utf8(block):
            return _other_encoding(block, name, after_utf8=accented)
        accented = accented or not block.isascii()
    return "utf-8-sig"


def _other_encoding(sample: bytes, name: str, *, after_utf8: bool) -> str:
    for mark, encoding in MARKS.items():
        if sample.startswith(mark):
            return encoding
    if _is_wide(sample):
        matches = charset_normalizer.from_bytes(
            sample[:4096], cp_isolation=["utf_16_le", "utf_16_be"]
        )
    else:
        runs = re.findall(rb"[\x80-\xff]+", sample)
        if after_utf8 or 2 * sum(map(_is_utf8, runs)) >= len(runs):
            raise InputError(f"{name} mixes UTF-8 with another encoding: save it again as UTF-8.")
        # Statistics cannot tell Western code pages apart by a few accents, so take Excel's.
        if 10 * len(ANOTHER_SCRIPT.findall(sample)) < len(runs):
            return "mac_roman" if MAC_APOSTROPHE.search(sample) else "cp1252"
        if sum(map(len, runs)) < ENOUGH_TO_GUESS:
            raise InputError(
                f"{name} is in a legacy encoding, and too short to tell which: save it as CSV "
                "UTF-8, or give train, classify or clean its --encoding, such as cp1251."
            )
        words = b" ".join(w for w in re.split(rb'[\s,;"]', sample) if not w.isascii())
        matches = charset_normalizer.from_bytes(words, cp_isolation=CODE_PAGES)
    if (best := matches.best()) is None:
        raise InputError(f"{name} is not a table or text that can be read: save it as CSV UTF-8.")
    return best.encoding


def _is_utf8(block: bytes) -> bool:
    try:
        block.decode()
    except UnicodeDecodeError:
        return False
    return not _is_wide(block)


def _is_wide(block: bytes) -> bool:
    return b"\0" in block and block.count(0) > len(block) / 4
