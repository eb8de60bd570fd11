"""Finding a user's own phrases (synonyms, keywords, lessons) in a stream of words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.interning import Interner


class Occurrences(NamedTuple):
    """In order of start, the longest first."""

    phrases: Ints
    starts: Ints
    stops: Ints


class PhraseSet:
    def __init__(self, phrases: Sequence[Sequence[int]]) -> None:
        """`phrases` are runs of word numbers. Of two that are the same, the later is found."""
        nodes: dict[int, int] = {}
        endings = {}
        for index, phrase in enumerate(phrases):
            node = 0
            for word in phrase:
                node = nodes.setdefault(node << 32 | int(word), len(nodes) + 1)
            endings[node] = index
        self.trie = Interner.of(np.array(list(nodes), np.int64))
        self.endings = np.full(len(nodes) + 1, -1)
        self.endings[list(endings)] = list(endings.values())

    def find(self, words: Ints) -> Occurrences:
        found = [np.empty((3, 0), np.int64)]
        nodes = self.trie.find(words.astype(np.int64))
        starts = np.flatnonzero(nodes)
        nodes, length = nodes[starts], 1
        while len(starts):
            phrases = self.endings[nodes]
            ended = np.flatnonzero(phrases >= 0)
            found.append(np.stack([phrases[ended], starts[ended], starts[ended] + length]))
            following = words.take(starts + length, mode="clip")
            nodes = self.trie.find(nodes.astype(np.int64) << 32 | following)
            alive = np.flatnonzero((nodes > 0) & (starts + length < len(words)))
            starts, nodes, length = starts[alive], nodes[alive], length + 1
        columns = np.concatenate(found[::-1], axis=1)
        return Occurrences(*columns.take(np.argsort(columns[1], stable=True), axis=1))

    def find_apart(self, words: Ints) -> Occurrences:
        """The leftmost, longest occurrences that do not overlap."""
        found = self.find(words)
        kept, reached = [], 0
        for index, (start, stop) in enumerate(np.stack(found[1:], axis=1).tolist()):
            if start >= reached:
                kept.append(index)
                reached = stop
        return Occurrences(*(column[kept] for column in found))
