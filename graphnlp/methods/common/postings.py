"""A store's answer to the overlap question, for all the content words of a batch at once."""

from functools import cached_property

import numpy as np

from graphnlp._plumbing.arrays import Ints, offsets_of
from graphnlp.graph.snapshot import Snapshot
from graphnlp.text.tokens import Tokens


class Postings:
    """The labelled comments that hold word i are `comments[offsets[i]:offsets[i + 1]]`."""

    def __init__(self, graph: Snapshot, tokens: Tokens) -> None:
        self._labels, self._label_count = graph.comment_labels, len(graph.header.totals)
        self.words = np.zeros(len(tokens), np.int64)
        """For each content token, its word's number here."""
        words, self.words[tokens.is_content] = np.unique(
            tokens.words[tokens.is_content], return_inverse=True
        )
        found = graph.overlap(words)
        self.comments = np.concatenate([np.zeros(0, np.int32), *found])
        self.offsets = offsets_of(np.array([len(comments) for comments in found], np.int64))
        if sum(graph.header.totals.values()) < len(self._labels):
            labelled = self._labels[self.comments] < self._label_count
            self.comments = self.comments[labelled]
            self.offsets = offsets_of(labelled.astype(np.int64))[self.offsets]

    @cached_property
    def counts(self) -> Ints:
        """By word, then label."""
        sizes, width = np.diff(self.offsets), self._label_count
        cells = np.arange(len(sizes)).repeat(sizes) * width + self._labels[self.comments]
        return np.bincount(cells, minlength=len(sizes) * width).reshape(-1, width)
