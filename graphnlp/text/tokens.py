"""A batch of comments as one stream of tokens."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp._plumbing.threads import streamed
from graphnlp.text.texts import Texts, blocks

# What a word is.
MARK, BOUNDARY, STOP_WORD, NEGATOR, CONTRAST, CONJUNCTION, TITLE, AND = (1 << n for n in range(8))
NOT_ENGLISH, FOREIGN, RESPELT = 1 << 8, 1 << 9, 1 << 22
"""It is not in the dictionary; it is plainly of another language; it is read as a near word."""
POSITIVE, NEGATIVE = 1 << 10, 1 << 11
"""It carries an opinion. Only grammar looks for these."""

# What its place in the sentence makes it.
NEGATED = 1 << 12
"""It has a node, and so a weight, apart from the plain word's."""
AS_PRAISE, AS_BLAME = 1 << 13, 1 << 14
"""It starts an idiom, and has the weight of a plain word of praise or of blame."""
ROLE_SHIFT = 15
CONCEDED, REVERSED, SPENT, DISTANT, MUTED, NUMBER = (1 << ROLE_SHIFT + n for n in range(6))
"""Its *roles*, which multiply its weight: see graph/features.py."""
IN_MARKER, MARKER_SHIFT = 1 << 21, 23
"""Every token of a grammar marker has this flag, and its first has the marker's class above it."""

OPINION = POSITIVE | NEGATIVE
ENDS_CLAUSE = MARK | CONTRAST | CONJUNCTION
_NEGATION_REACH = 5
_BLOCK_TOKENS = 1 << 16


@dataclass(frozen=True)
class Tokens:
    """Every sentence lies between two boundary tokens, and a comment shares none with the next."""

    texts: Texts
    offsets: Ints
    """Text i has the tokens from `offsets[i]` up to `offsets[i + 1]`."""
    words: Ints
    forms: Ints
    flags: Ints
    starts: Ints
    """Where each token was typed, in bytes of `texts.data`."""
    ends: Ints
    causes: Ints | None = None
    """For each token, the first of the grammar marker that changed it, or 0."""

    def __len__(self) -> int:
        return len(self.words)

    def part(self, rows: slice) -> Self:
        """Those of a run of the texts, without their `causes`."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        own = slice(offsets[0], offsets[-1])
        columns = (c[own] for c in (self.words, self.forms, self.flags, self.starts, self.ends))
        return type(self)(self.texts, offsets - offsets[0], *columns)

    def are(self, flags: int) -> Bools:
        """Which tokens have any of these flags."""
        flagged: Bools = self.flags & flags != 0
        return flagged

    @cached_property
    def is_content(self) -> Bools:
        return ~self.are(MARK | STOP_WORD)

    def typed(self, first: int, last: int) -> str:
        """The characters from the first of two tokens to the last, as they were typed."""
        return self.texts.between(self.starts[first], self.ends[last])

    def span(self, text: int, first: int, last: int) -> tuple[int, int]:
        """Where `typed(first, last)` lies in its text, in characters."""
        start = len(self.texts.between(self.texts.offsets[text], self.starts[first]))
        return start, start + len(self.typed(first, last))


def in_blocks[T](work: Callable[[slice, Tokens], T], tokens: Tokens) -> Iterator[T]:
    """What `work` makes of each run of texts and its tokens, in order, on several threads."""
    parts = blocks(tokens.offsets, _BLOCK_TOKENS)
    threads = None if len(parts) > 1 else 1
    return streamed(lambda rows: work(rows, tokens.part(rows)), parts, threads)


def without_grammar(tokens: Tokens) -> Tokens:
    """Flag the words that a negator covers, and those conceded before their sentence's "but"."""
    _mark_scopes(tokens.flags)
    return tokens


@kernel
def _mark_scopes(flags: Ints) -> None:
    negation = unconceded = 0
    for i in range(len(flags)):
        flag = flags[i]
        if flag & ENDS_CLAUSE:
            negation = 0
            if flag & CONTRAST:
                for before in range(unconceded, i):
                    flags[before] |= CONCEDED
            if flag & (BOUNDARY | CONTRAST):
                unconceded = i + 1
        elif flag & NEGATOR:
            negation = _NEGATION_REACH
        elif negation:
            flags[i] |= NEGATED
            negation -= 1
