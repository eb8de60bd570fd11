"""Growing the hierarchy: the walk, with each step creating its node if the corpus supports it."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.interning import Interner, renumber
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.errors import InputError
from graphnlp.graph.walking import WORD_BITS, Kind, WordNodes, walk
from graphnlp.text.tokens import BOUNDARY, MARK, Tokens

MOST_NODES = 1 << 27
_NEVER_EXTENDED = Kind.AFTER_SIGN, Kind.BEFORE_SIGN, Kind.QUESTION_PAIR


class Grown(NamedTuple):
    steps: Ints
    """The step to each node after the words' own."""
    counts: Ints
    """For every node, the comments that match it: by label, then those without one."""
    kinds: Ints
    phrases: list[Ints]
    """As in the training comments' `Walk`."""


def grow(
    tokens: Tokens,
    cues: Ints,
    nodes: WordNodes,
    labels: Ints,
    label_count: int,
    *,
    support: int,
    single_pairs: bool = True,
    inherited: tuple[Ints, Ints] | None = None,
) -> Grown:
    """Grow the patterns that at least `support` comments have.

    Triples and longer phrases always need two, and so do pairs unless `single_pairs`.
    `labels` has a number for each comment, or `label_count` where it has no label.
    `inherited` are the steps and kinds of nodes that the hierarchy starts with.
    """
    if nodes.words >= 1 << WORD_BITS:
        raise InputError(f"A graph holds at most {1 << WORD_BITS:,} words. Train on fewer rows.")
    grower = _Grower(tokens, nodes, labels, label_count + 1, support, single_pairs)
    if inherited:
        grower.inherit(*inherited)
    found = walk(tokens, cues, nodes, grower.follow, evidence=True)

    # Words are counted as people would search for them: negated or not.
    own = grower.count(found.phrases[0], nodes.words)
    word_counts = np.zeros((len(nodes), label_count + 1), np.int32)
    word_kinds = np.full(len(nodes), Kind.WORD, np.int8)
    word_kinds[nodes.first_form :] = Kind.FORM
    for kind in Kind.WORD, Kind.FORM:
        word_counts += grower.count(found.weighted[kind], len(nodes))
    word_counts[: nodes.words] = own
    for row, words in enumerate(cues):
        np.add.at(word_counts, (words, labels), 1)
        word_kinds[words] = Kind.FEATURE if row else Kind.QUESTION_WORD
    counts = np.concatenate([word_counts, *grower.counts])
    counts[counts.sum(axis=1) < support] = 0
    counts[0] = 0
    return Grown(
        np.concatenate(grower.steps),
        counts,
        np.concatenate([word_kinds, *grower.kinds]),
        found.phrases,
    )


def count_comments(row: Ints, offsets: Ints, labels: Ints, shape: tuple[int, int]) -> Ints:
    """How many comments have each node of `row`, which has one for each token, by label."""
    tallies = np.zeros((shape[0], shape[1] + 1), np.int32)
    _count(row, offsets, labels, tallies)
    return tallies[:, 1:]


class _Grower:
    def __init__(
        self,
        tokens: Tokens,
        nodes: WordNodes,
        labels: Ints,
        columns: int,
        support: int,
        single_pairs: bool,
    ) -> None:
        self._offsets, self._labels, self._columns = tokens.offsets, labels, columns
        self._marks, self._boundaries = tokens.are(MARK), tokens.are(BOUNDARY)
        self._support, self._single_pairs = support, single_pairs
        self._first_node = self._next_node = len(nodes)
        self._length = 1
        self._inherited: Interner | None = None
        self.steps: list[Ints] = []
        self.counts: list[Ints] = []
        self.kinds: list[Ints] = []

    def inherit(self, steps: Ints, kinds: Ints) -> None:
        self._inherited = Interner.of(steps)
        self._keep(steps, np.zeros((len(steps), self._columns), np.int32), kinds)

    def follow(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        steps *= self._allowed(kind)[places]
        offsets = np.searchsorted(places, self._offsets.astype(places.dtype))
        if not self._inherited:
            grown = self._grown(kind, steps, offsets)
            return grown[:0] if kind in _NEVER_EXTENDED else grown  # so its row takes no room
        found, shape = self._inherited.find(steps), (len(self._inherited), self._columns)
        self.counts[0] += count_comments(found, offsets, self._labels, shape)[1:]
        grown = self._grown(kind, steps * (found == 0), offsets)
        return np.where(found, found + (self._first_node - 1), grown)

    def _grown(self, kind: Kind, steps: Ints, offsets: Ints) -> Ints:
        candidates = Interner.of(np.zeros(1, np.int64))  # step 0 stands for all that are barred
        found = candidates.add(steps)
        counts = count_comments(found, offsets, self._labels, (len(candidates), self._columns))
        counts[1] = 0

        once_will_do = self._single_pairs and kind not in (Kind.TRIPLE, Kind.LONGER)
        support = max(self._support, 1 if once_will_do else 2)
        kept = np.flatnonzero(counts @ np.ones(self._columns, np.int32) >= support)
        numbers = np.zeros(len(candidates), np.int32)
        numbers[kept] = np.arange(self._next_node, self._next_node + len(kept))
        self._keep(candidates.keys[kept], counts[kept], np.full(len(kept), kind, np.int8))
        renumber(found, numbers)
        return found

    def _keep(self, steps: Ints, counts: Ints, kinds: Ints) -> None:
        self._next_node += len(steps)
        if self._next_node > MOST_NODES:
            raise InputError(f"A graph holds at most {MOST_NODES:,} nodes. Train on fewer rows.")
        self.steps.append(steps)
        self.counts.append(counts)
        self.kinds.append(kinds)

    def count(self, row: Ints, size: int) -> Ints:
        return count_comments(row, self._offsets, self._labels, (size, self._columns))

    def _allowed(self, kind: Kind) -> Bools:
        """Where a pattern may end. A pair or a triple may have a mark at either end, not inside."""
        if kind is Kind.PAIR:
            return ~(self._boundaries & np.roll(self._boundaries, 1))
        if kind is Kind.TRIPLE:
            self._length = 3
            return ~np.roll(self._marks, 1)
        if kind is Kind.LONGER:
            self._length += 1
            return ~(self._marks | np.roll(self._marks, self._length - 1))
        return np.ones(len(self._marks), np.bool_)


@kernel
def _count(row: Ints, offsets: Ints, labels: Ints, tallies: Ints) -> None:
    """A node's first tally is the last comment, numbered from 1, to have been counted for it."""
    for comment in range(len(labels)):
        column = labels[comment] + 1
        for i in range(offsets[comment], offsets[comment + 1]):
            prefetch(tallies, row[min(i + AHEAD, len(row) - 1)] * tallies.shape[1])
            node = unsigned(row[unsigned(i)])
            if node:
                tallies[node, column] += tallies[node, 0] <= comment
                tallies[node, 0] = comment + 1
