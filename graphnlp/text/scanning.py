"""Cutting bytes into pieces. A piece is nearly always one word or one mark of punctuation.

The scanner only has to find places where a cut is certainly right. Whatever is left joined (an
accent, an emoji, "lovely.Toilets") is taken apart once for each distinct piece: by a finer scan if
that will do, and otherwise by `cleaning`.
"""

import re
import string
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.intrinsics import mixed, unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.errors import InputError
from graphnlp.tables.columns import LONGEST_COMMENT
from graphnlp.text.texts import Texts

_SPACE, _BRACKET, _MARK, _HYPHEN, _TAG_START, _SYMBOL, _ALPHANUMERIC, _TAG_END = range(8)
_KINDS = np.full(256, _SPACE, np.uint8)
_KINDS[list(b"()")] = _BRACKET
_KINDS[list(b".,:!?")] = _MARK
_KINDS[list(b"-<>")] = _HYPHEN, _TAG_START, _TAG_END
_KINDS[[*b"'`&#;@/*\\_", *range(128, 256)]] = _SYMBOL
_KINDS[list((string.ascii_letters + string.digits).encode())] = _ALPHANUMERIC
_UPPER_A, _UPPER_Z = b"AZ"


def _cuts() -> Ints:
    """For the kinds of any four bytes, what lies between the middle two.

    Bit 0 is set if a piece starts there, and bit 1 if one ends.
    """

    def touch(left: Ints, right: Ints) -> Bools:
        return np.asarray((left >= _TAG_START) & (left != _TAG_END) & (right > _TAG_START))

    def mouth(left: Ints, kind: Ints, right: Ints) -> Bools:
        """A bracket that may end a face, such as ":-("."""
        after_eyes = np.isin(left, (_MARK, _HYPHEN, _SYMBOL))
        return np.asarray(after_eyes & (kind == _BRACKET) & (right <= _HYPHEN))

    def blank(left: Ints, kind: Ints, right: Ints) -> Bools:
        """Any other bracket is as good as a space, as is a hyphen between two plain words."""
        joining = (kind == _HYPHEN) & (left == _ALPHANUMERIC) & (right == _ALPHANUMERIC)
        return np.asarray((kind <= _BRACKET) & ~mouth(left, kind, right) | joining)

    def inner_mark(left: Ints, kind: Ints, right: Ints) -> Bools:
        return np.isin(kind, (_MARK, _HYPHEN)) & ~blank(left, kind, right) & touch(left, right)

    a, b, c, d = np.indices((8, 8, 8, 8), sparse=True)
    face = mouth(b, c, d) | np.isin(b, (_MARK, _SYMBOL)) & (c == _HYPHEN) & (d == _BRACKET)
    apart = ~(touch(b, c) | inner_mark(a, b, c) | inner_mark(b, c, d) | face)
    return np.ravel(apart * (~blank(b, c, d) + 2 * ~blank(a, b, c))).astype(np.uint8)


def _finer_cuts() -> Ints:
    """As `_cuts`, where only letters, and an apostrophe between them, hold together."""

    def in_word(left: Ints, kind: Ints, right: Ints) -> Bools:
        inner = (kind == _SYMBOL) & (left == _ALPHANUMERIC) & (right == _ALPHANUMERIC)
        return np.asarray((kind == _ALPHANUMERIC) | inner)

    a, b, c, d = np.indices((8, 8, 8, 8), sparse=True)
    before, after = in_word(a, b, c), in_word(b, c, d)
    starts, ends = (c == _MARK) | after & ~before, (b == _MARK) | before & ~after
    return np.ravel(starts + 2 * ends).astype(np.uint8)


_FINER_KINDS = _KINDS.copy()
_FINER_KINDS[list(b";/")] = _MARK, _SPACE
_TABLES, _FINER_TABLES = (_KINDS, _cuts()), (_FINER_KINDS, _finer_cuts())
_RUN_TOGETHER = re.compile(
    rb"(?![a-z]++(?:'[a-z]++)*+\Z|.\Z|.*(?:www|//|n\?|n''|(?<![a-z])[a-z]\.))[a-z.,;:!?/']++"
)
"""Several words and marks, with no address, initial or mangled apostrophe among them."""
_LONE_T = mixed(mixed(0, ord("t")), mixed(0, ord("t")) >> 32)


class Pieces(NamedTuple):
    lower: Ints
    """The texts' bytes, with ASCII in lower case."""
    hashes: Ints
    starts: Ints
    ends: Ints
    offsets: Ints
    """Text i has the pieces from `offsets[i]` up to `offsets[i + 1]`."""


_LOST_APOSTROPHE = re.compile(
    rb"(?<![a-z])"
    rb"(?:is|are|was|were|do|does|did|ha[sd]|have|[cw]ould|should|must|need|ca|wo|ai)n t\Z"
)


def scan(texts: Texts) -> Pieces:
    """An export may have left "didn t" for "didn't", which is then scanned again as one piece."""
    if np.diff(texts.offsets).max(initial=0) > LONGEST_COMMENT:
        raise InputError(
            f"A comment is over the limit of {LONGEST_COMMENT:,} bytes. Split it into parts."
        )
    pieces = _scan(texts)
    ends = pieces.ends[pieces.hashes == _LONE_T].tolist()
    gaps = [
        end - 2 for end in ends if _LOST_APOSTROPHE.search(pieces.lower.data, max(end - 10, 0), end)
    ]
    if not gaps:
        return pieces
    data = texts.data.copy()
    data[gaps], data.flags.writeable = ord("'"), False
    return _scan(Texts(data, texts.offsets))


def run_together(pieces: list[bytes]) -> Bools:
    """Which lower-case pieces, such as "good.the", `scan_finely` cuts as cleaning would."""
    return np.array(list(map(bool, map(_RUN_TOGETHER.fullmatch, pieces))), np.bool_)


def scan_finely(pieces: Texts) -> Pieces:
    return _scan(pieces, _FINER_TABLES)


def _scan(texts: Texts, tables: tuple[Ints, Ints] = _TABLES) -> Pieces:
    size = len(texts.data)
    lower = np.empty(size + 8, np.uint8)  # hashing reads eight bytes at a time
    edges = np.empty(size + len(texts), np.uint8)
    _mark_edges(texts.data, texts.offsets, *tables, lower, edges)
    starts, ends = np.empty((2, size + 1), np.uint32)
    offsets = np.zeros(len(texts) + 1, np.int64)
    _cut(edges, texts.offsets, starts, ends, offsets)
    hashes = np.empty(offsets[-1], np.int64)
    _hash(lower, starts, ends, hashes)
    return Pieces(lower, hashes, starts[: len(hashes)], ends[: len(hashes)], offsets)


@kernel
def _mark_edges(data: Ints, texts: Ints, kinds: Ints, cuts: Ints, lower: Ints, edges: Ints) -> None:
    """What lies before each byte of each text, and after its last."""
    for i in range(len(data)):
        lower[i] = data[i] | (_UPPER_A <= data[i] <= _UPPER_Z) << 5
    for text in range(len(texts) - 1):
        start, end = texts[text], texts[text + 1]
        window = kinds[data[start]] + 0 if start < end else 0
        for i in range(start + 1, end):
            window = (window << 3 | kinds[data[unsigned(i)]]) & 0o7777
            edges[unsigned(i + text - 1)] = cuts[unsigned(window)]
        for i in range(max(end - 1, start), end + 1):
            window <<= 3
            edges[i + text] = cuts[window & 0o7777]


@kernel
def _cut(edges: Ints, texts: Ints, starts: Ints, ends: Ints, offsets: Ints) -> None:
    started = ended = 0
    for text in range(len(texts) - 1):
        for i in range(texts[text], texts[text + 1] + 1):
            edge = edges[unsigned(i + text)]
            starts[unsigned(started)] = ends[unsigned(ended)] = i
            started, ended = started + (edge & 1), ended + (edge >> 1)
        offsets[text + 1] = ended


@kernel
def _hash(lower: Ints, starts: Ints, ends: Ints, hashes: Ints) -> None:
    """Seven bytes a round, so that every number stays positive."""
    for piece in range(len(hashes)):
        digest, i, end = 0, starts[piece] + 0, ends[piece]
        while i < end:
            chunk = 0
            for byte in range(8):
                chunk |= lower[unsigned(i + byte)] << 8 * byte
            digest = mixed(digest, chunk & (1 << 8 * min(end - i, 7)) - 1)
            digest = mixed(digest, digest >> 32)
            i += 7
        hashes[piece] = digest
