"""Cutting bytes into pieces. A piece is nearly always one word or one mark of punctuation.

The scanner only has to find places where a cut is certainly right. Whatever is left joined (an
accent, an emoji, "lovely.Toilets") is taken apart by `cleaning`, once for each distinct piece.
"""

import string
from typing import NamedTuple

import numpy as np

from graphnlp.arrays import Ints
from graphnlp.jit import inline, kernel, mixed
from graphnlp.text.texts import Texts

_SPACE, _MARK, _SYMBOL, _ALPHANUMERIC = range(4)
_KINDS = np.full(256, _SPACE, np.uint8)
_KINDS[list(b".,:!?-")] = _MARK
_KINDS[[*b"'`&#;@/<>", *range(128, 256)]] = _SYMBOL
_KINDS[list((string.ascii_letters + string.digits).encode())] = _ALPHANUMERIC
_LOWER = np.frombuffer(bytes(range(256)).lower(), np.uint8)
_HYPHEN = ord("-")


class Pieces(NamedTuple):
    hashes: Ints
    """Of each piece's bytes, with ASCII in lower case."""
    starts: Ints
    ends: Ints
    offsets: Ints
    """Text i has the pieces from `offsets[i]` up to `offsets[i + 1]`."""


def scan(texts: Texts) -> Pieces:
    most = len(texts.data)
    hashes = np.empty(most, np.int64)
    starts, ends = np.empty(most, np.int32), np.empty(most, np.int32)
    offsets = np.zeros(len(texts) + 1, np.int64)
    _scan(texts.data, texts.offsets, _KINDS, _LOWER, hashes, starts, ends, offsets)
    count = offsets[-1]
    return Pieces(hashes[:count], starts[:count], ends[:count], offsets)


@inline
def _is_hyphen(data: Ints, kinds: Ints, i: int, end: int) -> bool:
    """Whether the byte at `i`, which follows another, only joins two plain words."""
    if data[i] != _HYPHEN or i + 1 == end:
        return False
    return bool(kinds[data[i - 1]] == _ALPHANUMERIC and kinds[data[i + 1]] == _ALPHANUMERIC)


@kernel
def _scan(
    data: Ints,
    texts: Ints,
    kinds: Ints,
    lower: Ints,
    hashes: Ints,
    starts: Ints,
    ends: Ints,
    offsets: Ints,
) -> None:
    count = 0
    for text in range(len(texts) - 1):
        i, end = texts[text], texts[text + 1]
        while i < end:
            first = kinds[data[i]]
            if first == _SPACE:
                i += 1
                continue
            starts[count] = i
            digest = mixed(0, lower[data[i]])
            i += 1
            skipped = 0
            while i < end and first != _MARK:
                kind = kinds[data[i]]
                if kind <= _MARK:
                    if kind == _SPACE or _is_hyphen(data, kinds, i, end):
                        skipped = 1
                        break
                    if i + 1 == end or kinds[data[i + 1]] <= _MARK:
                        break
                digest = mixed(digest, lower[data[i]])
                i += 1
            hashes[count], ends[count] = digest, i
            count += 1
            i += skipped
        offsets[text + 1] = count
