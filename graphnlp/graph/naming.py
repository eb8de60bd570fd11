"""Naming each phrase as people wrote it, and finding its other parent."""

import numpy as np

from graphnlp._plumbing.arrays import Ints, runs
from graphnlp._plumbing.intrinsics import mixed
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.growing import Grown
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK, Tokens

_PLACE, _SPELLING, _LEAD = range(3)


def name_phrases(hierarchy: Grown, tokens: Tokens, forms: list[str]) -> tuple[Texts, Ints, Ints]:
    """Each node's name, its length in words, and its suffix: the phrase less its first word.

    Only phrases of words have these. A name is the spelling that most occurrences have, if any.
    The hierarchy's rows of phrases are used up.
    """
    phrases, size = hierarchy.phrases, len(hierarchy.counts)
    counted = hierarchy.counts.any(axis=1)
    votes = np.zeros((size, 3), np.int32)
    spellings = np.zeros(len(tokens), np.int32)
    lengths, suffixes = np.zeros(size, np.int8), np.zeros(size, np.int32)
    for length, row in enumerate(phrases, start=1):
        _vote(row, tokens.forms, tokens.flags, length, spellings, votes)
        named = np.flatnonzero((votes[:, _PLACE] > 0) & (lengths == 0) & counted)
        lengths[named] = length
        if length > 1:
            suffixes[named] = phrases[length - 2][votes[named, _PLACE]]

    phrases.clear()  # a large corpus needs the room
    spelt = tokens.forms[runs(votes[:, _PLACE] + 1 - lengths, lengths)]
    written = Texts.of(forms)
    starts, ends = written.offsets[spelt], written.offsets[1:][spelt]
    return Texts.joining(written.data, starts, ends, lengths, " "), lengths, suffixes


@kernel
def _vote(row: Ints, forms: Ints, flags: Ints, length: int, spellings: Ints, votes: Ints) -> None:
    """Boyer and Moore's majority vote. `spellings` hashes the `length` forms up to each token."""
    for i in range(length, len(row)):
        node, first = row[i], i + 1 - length
        if node == 0 or (flags[i] | flags[first]) & MARK:
            continue
        spellings[i] = spelling = mixed(spellings[i], forms[first]) >> 32
        if votes[node, _LEAD] == 0:
            votes[node, _PLACE], votes[node, _SPELLING] = i, spelling
        votes[node, _LEAD] += 2 * (votes[node, _SPELLING] == spelling) - 1
