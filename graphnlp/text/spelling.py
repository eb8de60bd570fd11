"""Respelling an unseen word as a near, frequent word of the graph.

Slips seldom touch a word's first letter, so words that share it are compared first. Most of those
can be ruled out by their length and their set of letters, and rapidfuzz measures the rest. Failing
that, the first letter may be the only slip.
"""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Ints, offsets_of
from graphnlp._plumbing.intrinsics import bit_count, unsigned
from graphnlp._plumbing.jit import kernel

_SHORTEST, _LONGEST = 4, 24
_EDITS = np.digitize(np.arange(_LONGEST + 1), [0, 8, 11])
"""How many are allowed, by a word's length."""
_LONGEST_NEAR = _LONGEST + int(_EDITS[-1])
"""No longer word is ever compared, so its letters need not all be noted."""
_WORDS_AT_ONCE, _LETTER_BITS = 1_000, 31


class _Outlines(NamedTuple):
    shelves: Ints
    """A word's first letter, then its length, as one number."""
    lengths: Ints
    letters: Ints
    """A bit for each letter that it has, and another for each that it has twice."""

    @classmethod
    def of(cls, words: list[str]) -> Self:
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        offsets = offsets_of(lengths)
        codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        bits = 1 << codes.astype(np.int64) % _LETTER_BITS
        letters = bits[offsets[:-1]]
        for place in range(1, min(int(lengths.max(initial=0)), _LONGEST_NEAR)):
            bit = bits.take(offsets[:-1] + place, mode="clip") * (place < lengths)
            letters |= bit | (letters & bit) << _LETTER_BITS
        return cls(codes[offsets[:-1]].astype(np.int64) << 32 | lengths, lengths, letters)


class Speller:
    def __init__(self, words: list[str]) -> None:
        """`words` come most frequent first, and the first of equally near ones wins."""
        self._words = np.array(list(filter(str.isalpha, words)), object)
        outlines = _Outlines.of(self._words.tolist())
        self._ranks = np.argsort(outlines.shelves)
        self._known = _Outlines(*(column[self._ranks] for column in outlines))

    def corrections(self, unseen: list[str]) -> dict[str, str]:
        words = [w for w in unseen if _SHORTEST <= len(w) <= _LONGEST and w.isalpha()]
        found: dict[str, str] = {}
        for start in range(0, len(words), _WORDS_AT_ONCE):
            found |= self._nearest(words[start : start + _WORDS_AT_ONCE])
        for word in words:
            if word not in found and len(word) > _SHORTEST and (near := self._but_first(word)):
                found[word] = near
        return found

    def _but_first(self, word: str) -> str | None:
        """The word with its first letter swapped, put back or changed.

        It is never dropped, as it may be all that is left of "un".
        """
        (whole, tails), swapped = self._lookups, word[1] + word[0] + word[2:]
        return swapped if swapped in whole else tails.get(word) or tails.get(word[1:])

    @cached_property
    def _lookups(self) -> tuple[set[str], dict[str, str]]:
        """The words; and the most frequent one with each run of letters after its first."""
        return set(self._words), {word[1:]: word for word in self._words[::-1]}

    def _nearest(self, words: list[str]) -> dict[str, str]:
        (shelves, lengths, letters), known = _Outlines.of(words), self._known
        edits = _EDITS[lengths]
        bounds = np.searchsorted(known.shelves, [shelves - edits, shelves + edits + 1])
        pairs = np.empty((2, np.diff(bounds, axis=0).sum() + 1), np.int32)
        count = _shortlist(bounds, edits, lengths, letters, known.lengths, known.letters, pairs)
        if not count:
            return {}
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cpdist

        rows, places = pairs[0, :count], pairs[1, :count]
        typed, ranks = np.array(words, object)[rows], self._ranks[places]
        distances = cpdist(typed.tolist(), self._words[ranks].tolist(), scorer=OSA.distance)
        near = np.flatnonzero(distances <= edits[rows])
        best_last = near[np.lexsort((ranks[near], distances[near]))[::-1]]
        return dict(zip(typed[best_last], self._words[ranks[best_last]], strict=True))


@kernel
def _shortlist(
    bounds: Ints,
    edits: Ints,
    lengths: Ints,
    letters: Ints,
    known_lengths: Ints,
    known_letters: Ints,
    pairs: Ints,
) -> int:
    """Each word with the known words, within its bounds, that its edits might reach."""
    count = 0
    for word in range(len(edits)):
        length, own, allowed = lengths[word], letters[word], edits[word]
        for known in range(unsigned(bounds[0, word]), unsigned(bounds[1, word])):
            shared, growth = own & known_letters[known], known_lengths[known] - length
            to_lose = bit_count(own ^ shared) + max(growth, 0)
            to_gain = bit_count(known_letters[known] ^ shared) + max(-growth, 0)
            if max(to_lose, to_gain) <= allowed:
                pairs[0, count], pairs[1, count] = word, known
                count += 1
    return count
