"""The stretches of tokens that get a verdict each: whole reviews, sentences or clauses."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp._plumbing.intrinsics import mixed
from graphnlp._plumbing.jit import kernel
from graphnlp.text.tokens import AND, BOUNDARY, ENDS_CLAUSE, MARK, Tokens

Scope = Literal["review", "sentence", "phrase"]
Extent = Literal[Scope, "part"]
"""A *part* of a clause also ends at "and". It need not say anything by itself."""

_BREAKS = {"sentence": BOUNDARY, "phrase": ENDS_CLAUSE, "part": ENDS_CLAUSE | AND}


@dataclass(frozen=True)
class Units:
    """Unit i is the tokens from `starts[i]` up to `stops[i]`.

    Its first token only frames it: that is the mark, or the "but", that it follows.
    """

    scope: Extent
    texts: Ints
    """The text that each unit is part of."""
    starts: Ints
    stops: Ints

    @classmethod
    def of(cls, tokens: Tokens, scope: Extent = "review") -> Self:
        """Every text has at least one unit, even a blank one."""
        offsets = tokens.offsets
        if scope == "review":
            return cls(scope, np.arange(len(offsets) - 1), offsets[:-1], offsets[1:])
        texts, starts, stops = np.empty((3, len(tokens)), np.int64)
        count = _split(tokens.flags, offsets, _BREAKS[scope], texts, starts, stops)
        return cls(scope, texts[:count], starts[:count], stops[:count])

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, chosen: Array | slice) -> Self:
        return type(self)(self.scope, self.texts[chosen], self.starts[chosen], self.stops[chosen])

    def holding(self, smaller: Self) -> Ints:
        """Which of these units each of some smaller ones lies in."""
        return np.searchsorted(self.starts, smaller.starts, "right") - 1

    def tokens_of(self, unit: int) -> slice:
        """The unit's own tokens, without the one that frames it."""
        return slice(int(self.starts[unit]) + 1, int(self.stops[unit]))

    def fingerprints(self, tokens: Tokens, longest: int) -> Ints:
        """A hash of each unit's words, marks aside: 0 for no words, -1 for over `longest`."""
        hashes = np.empty(len(self), np.int64)
        _fingerprint(tokens.words, tokens.flags, self.starts, self.stops, longest, hashes)
        return hashes


@kernel
def _split(flags: Ints, offsets: Ints, breaks: int, texts: Ints, starts: Ints, stops: Ints) -> int:
    count = 0
    for text in range(len(offsets) - 1):
        before, start, words = count, offsets[text], 0
        for i in range(offsets[text], offsets[text + 1]):
            if flags[i] & breaks:
                if words:
                    texts[count], starts[count] = text, start
                    stops[count] = i + 1 if flags[i] & MARK else i
                    count += 1
                start, words = i, 0
            elif not flags[i] & MARK:
                words += 1
        if count == before:
            texts[count], starts[count], stops[count] = text, offsets[text], offsets[text + 1]
            count += 1
    return count


@kernel
def _fingerprint(
    words: Ints, flags: Ints, starts: Ints, stops: Ints, longest: int, hashes: Ints
) -> None:
    for unit in range(len(starts)):
        digest = length = 0
        for i in range(starts[unit] + 1, stops[unit]):
            if not flags[i] & MARK:
                length += 1
                if length > longest:
                    digest = -1
                    break
                digest = mixed(digest, words[i])
        hashes[unit] = digest
