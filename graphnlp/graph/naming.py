"""Naming each phrase as people wrote it, and finding its other parent."""

from itertools import pairwise

import numpy as np

from graphnlp._plumbing.arrays import Growing, Ints, offsets_of, runs
from graphnlp._plumbing.intrinsics import AHEAD, mixed, prefetch, unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.growing import Grown
from graphnlp.graph.walking import LONGEST_PHRASE, Kind, WordNodes, following, lengthened
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK, Tokens, in_blocks

_PLACE, _SPELLING, _LEAD, _SUFFIX = range(4)
_NAMES_AT_ONCE, _BYTES_A_WORD = 1 << 16, 8


def name_phrases(
    hierarchy: Grown, nodes: WordNodes, tokens: Tokens, forms: list[str]
) -> tuple[Texts, Ints, Ints]:
    """Each node's name, its length in words, and its suffix: the phrase less its first word.

    Only phrases of words have these. A name is the spelling that most occurrences have, if any.
    """
    follow, size = following(hierarchy.edges, nodes), len(hierarchy.counts)
    votes, lengths = np.zeros((size, 4), np.int32), np.zeros(size, np.int8)

    def walked(rows: slice, part: Tokens) -> tuple[int, Tokens, list[Ints]]:
        phrases = [part.words]
        while len(phrases) < LONGEST_PHRASE:
            row = np.zeros_like(part.words)
            phrases.append(lengthened(follow, Kind.LONGER, phrases[-1], part.words, row))
        return int(tokens.offsets[rows.start]), part, phrases

    for start, part, phrases in in_blocks(walked, tokens):
        spellings = np.zeros(len(part), np.int32)
        rows = pairwise([np.zeros_like(spellings), *phrases])
        for length, (suffixes, row) in enumerate(rows, start=1):
            _vote(row, suffixes, part.forms, part.flags, start, length, spellings, votes, lengths)
    lengths *= hierarchy.counts.any(axis=1)
    names = _spelt(tokens.forms, votes[:, _PLACE], lengths, Texts.of(forms))
    return names, lengths, votes[:, _SUFFIX] * (lengths > 0)


def _spelt(forms: Ints, lasts: Ints, lengths: Ints, written: Texts) -> Texts:
    """The runs of forms with these ends and lengths."""
    data, sizes = (
        Growing(np.uint8, _BYTES_A_WORD * int(lengths.sum())),
        np.zeros(len(lasts), np.int32),
    )
    for first in range(0, len(lasts), _NAMES_AT_ONCE):
        part = slice(first, first + _NAMES_AT_ONCE)
        spelt = forms[runs(lasts[part] + 1 - lengths[part], lengths[part])]
        starts, ends = written.offsets[spelt], written.offsets[1:][spelt]
        names = Texts.joining(written.data, starts, ends, lengths[part], " ")
        data.extend(names.data)
        sizes[part] = np.diff(names.offsets)
    return Texts(data.array(), offsets_of(sizes))


@kernel
def _vote(
    row: Ints,
    suffixes: Ints,
    forms: Ints,
    flags: Ints,
    start: int,
    length: int,
    spellings: Ints,
    votes: Ints,
    lengths: Ints,
) -> None:
    """Boyer and Moore's majority vote. `spellings` hashes the `length` forms up to each token."""
    for i in range(length, len(row)):
        prefetch(votes, 4 * row[unsigned(min(i + AHEAD, len(row) - 1))])
        node, first = unsigned(row[unsigned(i)]), unsigned(i + 1 - length)
        if node == 0 or (flags[i] | flags[first]) & MARK:
            continue
        spellings[i] = spelling = mixed(spellings[i], forms[first]) >> 32
        if votes[node, _LEAD] == 0:
            votes[node, _PLACE], votes[node, _SPELLING] = start + i, spelling
            votes[node, _SUFFIX], lengths[node] = suffixes[i], length
        votes[node, _LEAD] += 2 * (votes[node, _SPELLING] == spelling) - 1
