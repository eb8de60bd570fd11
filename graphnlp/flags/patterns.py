"""What the flag model weighs: the patterns in a comment, and the passages that they add up in."""

from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.flags.phrases import Matched
from graphnlp.text.tokens import MARK, NEGATED, Tokens
from graphnlp.text.units import Units


class Kind(IntEnum):
    """A pattern's key has its kind in the highest bits, then one or two numbers."""

    WORD = 0
    NEGATED_WORD = 1
    WORD_PAIR = 2
    CLASS = 3
    CLASS_PAIR = 4
    CLASS_AND_WORD = 5
    WORD_AND_CLASS = 6
    EXACT_PAIR = 7


KIND_SHIFT, _SHIFT = 40, 20
(
    _WORD,
    _NEGATED_WORD,
    _WORD_PAIR,
    _CLASS,
    _CLASS_PAIR,
    _CLASS_AND_WORD,
    _WORD_AND_CLASS,
    _EXACT_PAIR,
) = (kind << KIND_SHIFT for kind in Kind)
_REACH, _MOST_PARTNERS = 14, 8
"""Two phrases make a pair if they end within this many tokens, and phrases, of each other."""

_LONGEST_CLAUSE, _MOST_CLAUSES, _LONGEST_PASSAGE = 6, 5, 30
_SHORT, _DILUTION = 5, 0.5
_SCALES = (np.maximum(np.arange(_LONGEST_PASSAGE + 1), _SHORT) / _SHORT) ** -_DILUTION


class Patterns(NamedTuple):
    """Those that end at matched token i are from `offsets[i]` up to `offsets[i + 1]`."""

    keys: Ints
    firsts: Ints
    offsets: Ints

    @classmethod
    def of(cls, tokens: Tokens, matched: Matched, known: int) -> Self:
        """`known` is the size of the vocabulary."""
        most = 3 * len(tokens) + len(matched.words) + (3 + _MOST_PARTNERS) * len(matched.classes)
        keys, firsts = np.empty(most, np.int64), np.empty(most, np.int32)
        offsets = np.zeros(len(matched.words) + 1, np.int64)
        flags, texts = tokens.flags[matched.tokens], np.searchsorted(matched.tokens, tokens.offsets)
        senses = 2 * matched.classes + (matched.denied | (flags[matched.starts] & NEGATED != 0))
        typed = tokens.words * (tokens.words < known)
        phrases = senses, matched.starts, matched.stops
        _list(
            matched.words,
            matched.tokens,
            typed,
            tokens.flags,
            texts,
            *phrases,
            keys,
            firsts,
            offsets,
        )
        return cls(keys[: offsets[-1]], firsts[: offsets[-1]], offsets)


@kernel
def _list(
    words: Ints,
    places: Ints,
    typed: Ints,
    flags: Ints,
    texts: Ints,
    senses: Ints,
    starts: Ints,
    stops: Ints,
    keys: Ints,
    firsts: Ints,
    offsets: Ints,
) -> None:
    """A phrase's sense is its class, and whether it is denied."""
    count = phrase = previous = 0
    for text in range(len(texts) - 1):
        opening = texts[text]
        offsets[opening + 1] = count
        for i in range(opening + 1, texts[text + 1]):
            word = words[i] + 0
            for j in range(places[i - 1] + 1, places[i] + 1 if word else 0):
                if typed[j] == typed[j - 1]:  # a word said again says no more
                    continue
                keys[count], firsts[count] = _WORD | typed[j], i
                count += flags[j] & MARK == 0
                keys[count], firsts[count] = _NEGATED_WORD | typed[j], i
                count += flags[j] & NEGATED != 0
                keys[count], firsts[count] = (
                    _EXACT_PAIR | (typed[j - 1] + 0) << _SHIFT | typed[j],
                    i - 1,
                )
                count += words[i - 1] != 0
            if word and words[i - 1]:
                keys[count] = _WORD_PAIR | (words[i - 1] + 0) << _SHIFT | word
                firsts[count] = i - 1
                count += 1
            for before in range(previous, phrase):
                keys[count] = _CLASS_AND_WORD | senses[before] << _SHIFT | word
                firsts[count] = starts[before]
                count += stops[before] == i
            previous = phrase
            while phrase < len(senses) and stops[phrase] <= i + 1:
                sense, start = senses[phrase], starts[phrase]
                if start > opening:
                    keys[count], firsts[count] = _CLASS | sense, start
                    keys[count + 1] = _WORD_AND_CLASS | (words[start - 1] + 0) << _SHIFT | sense
                    firsts[count + 1] = start - 1
                    count += 2
                for other in range(max(phrase - _MOST_PARTNERS, 0), phrase):
                    pair = min(sense, senses[other]) << _SHIFT | max(sense, senses[other])
                    keys[count], firsts[count] = _CLASS_PAIR | pair, starts[other]
                    count += max(opening + 1, i - _REACH) < stops[other] <= start
                phrase += 1
            offsets[i + 1] = count


class Passages(NamedTuple):
    """Every run of a few clauses. Each is scored alone, so the rest of a comment cannot hide it."""

    bounds: Ints
    """Clause i is the matched tokens from `bounds[i]` up to `bounds[i + 1]`."""
    texts: Ints
    starts: Ints
    """Each passage is the clauses from its start up to its stop."""
    stops: Ints
    scales: Floats
    """What a passage's sum is multiplied by: less for a longer one."""

    @classmethod
    def of(cls, tokens: Tokens, matched: Matched) -> Self:
        """A long clause counts as several, since many comments have no punctuation."""
        clauses = Units.of(tokens, "phrase")
        most = len(clauses) + len(matched.tokens) // _LONGEST_CLAUSE
        starts, stops, texts = np.empty((3, most + 1), np.int64)
        count = _cut(
            matched.tokens, clauses.texts, clauses.starts, clauses.stops, starts, stops, texts
        )
        starts[count] = len(matched.tokens)
        passages = np.empty((4, _MOST_CLAUSES * count), np.int64)
        found = _join(starts[:count], stops, texts, passages)
        texts, firsts, ends, lengths = passages[:, :found]
        return cls(starts[: count + 1], texts, firsts, ends, _SCALES[lengths])


@kernel
def _cut(
    places: Ints,
    owners: Ints,
    openings: Ints,
    ends: Ints,
    starts: Ints,
    stops: Ints,
    texts: Ints,
) -> int:
    """From clauses in tokens to even parts of them in matched tokens, which are at `places`."""
    count = first = 0
    for clause in range(len(owners)):
        while first < len(places) and places[first] <= openings[clause]:
            first += 1
        size = 0
        while first + size < len(places) and places[first + size] < ends[clause]:
            size += 1
        parts = max((size + _LONGEST_CLAUSE - 1) // _LONGEST_CLAUSE, 1)
        for part in range(parts):
            starts[count] = first + size * part // parts
            stops[count], texts[count] = first + size * (part + 1) // parts, owners[clause]
            count += 1
        first += size
    return count


@kernel
def _join(starts: Ints, stops: Ints, texts: Ints, passages: Ints) -> int:
    """Each passage's text, start, stop and length."""
    count = 0
    for first in range(len(starts)):
        for last in range(first, min(first + _MOST_CLAUSES, len(starts))):
            length = stops[last] - starts[first]
            if texts[last] != texts[first] or length > _LONGEST_PASSAGE:
                break
            passages[0, count], passages[1, count] = texts[first], first
            passages[2, count], passages[3, count] = last + 1, length
            count += 1
    return count
