"""The lecture's table: training comments, grouped by exactly which of a target's words they hold.

Each word of the target splits every group so far into the comments that hold it and the rest. So
the work grows with the words' occurrences, and never with the number of their subsets.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints, offsets_of
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.patterns import Patterns, content_words
from graphnlp.text.texts import blocks
from graphnlp.text.units import Units

_CELLS = 1 << 19
"""Targets share a table until their words' occurrences, times the labels, come to about this."""


@dataclass(frozen=True)
class Targets:
    """Each unit's distinct content words, in reading order."""

    batch: Batch
    unit_count: int
    places: Ints
    """Each word's token."""
    units: Ints

    @classmethod
    def of(cls, batch: Batch, units: Units) -> Self:
        return cls(batch, len(units), *content_words(batch.tokens, units))

    @classmethod
    def of_one(cls, batch: Batch, units: Units, unit: int) -> Self:
        """One unit alone, as unit 0."""
        return cls.of(batch, units.take(slice(unit, unit + 1)))

    @cached_property
    def offsets(self) -> Ints:
        return np.searchsorted(self.units, np.arange(self.unit_count + 1))

    def where(self, kept: Array) -> Self:
        return type(self)(self.batch, self.unit_count, self.places[kept], self.units[kept])

    def singly(self, counts: Ints) -> Patterns:
        """Each word as a pattern, counted out of the whole corpus."""
        return Patterns.in_a_row(self.units, self.places, self.places, counts, self.batch.totals)

    def tables(self) -> Iterator["Table"]:
        """At least one table. Between them they have every unit, in order."""
        postings = self.batch.postings
        words = postings.words[self.places]
        starts, stops = postings.offsets[words], postings.offsets[words + 1]
        load = offsets_of(stops - starts)[self.offsets]
        for part in blocks(load, _CELLS // len(self.batch.totals)):
            yield Table(self, part, starts, stops, load[part.stop] - load[part.start])


class Table:
    """A row is a combination: that of its parent row, and one later word of the target.

    A unit's first row has no word. A row may have no comment, if all of them hold further words.
    """

    def __init__(self, targets: Targets, part: slice, starts: Ints, stops: Ints, load: int) -> None:
        batch, size = targets.batch, part.stop - part.start
        labels, most = batch.graph.comment_labels, load + size
        tree, members = np.empty((4, most), np.int32), np.empty((2, most), np.int32)
        bounds = np.zeros((2, size + 1), np.int64)
        words = targets.offsets[part.start : part.stop + 1]
        reached = np.zeros(len(labels), np.int32)
        arguments = *tree, batch.postings.comments, starts, stops, words, reached, *members, *bounds
        _split(*arguments)

        self.targets, self.first_unit = targets, part.start
        self.offsets, self.member_offsets = bounds
        """Where each unit's rows start, and its members."""
        self.parents, self.words, self.lengths, _ = tree[:, : self.offsets[-1]]
        self.members, self.member_rows = members[:, : self.member_offsets[-1]]
        """The comments that share a word with each unit, and the row that each falls in."""
        self.owners = np.arange(size).repeat(np.diff(self.offsets))
        """Each row's unit, counted from `first_unit`."""
        self.counts = np.zeros((len(self.owners), len(batch.totals)), np.int64)
        """By row, then label."""
        _count(self.members, self.member_rows, labels, self.counts)

    @cached_property
    def sizes(self) -> Ints:
        """Each row's number of comments."""
        return self.counts @ np.ones(self.counts.shape[1], np.int64)

    @cached_property
    def greatest_lengths(self) -> Ints:
        """By unit."""
        return np.maximum.reduceat(self.lengths, self.offsets[:-1])

    @cached_property
    def totals(self) -> Ints:
        """By unit, then label: the comments that share a word with it.

        If they all fall in one row, its ratio would be 1 whatever its counts: then, all comments.
        """
        sharing = np.add.reduceat(self.counts, self.offsets[:-1])
        rows = np.add.reduceat(np.minimum(self.sizes, 1), self.offsets[:-1])
        return np.where(rows[:, None] > 1, sharing, self.targets.batch.totals)

    def longest(self) -> Patterns:
        greatest = np.maximum(self.greatest_lengths, 1)
        return self.patterns(np.flatnonzero(self.lengths == greatest[self.owners]))

    def patterns(self, rows: Ints) -> Patterns:
        offsets, owners = offsets_of(self.lengths[rows]), self.owners[rows]
        words = np.empty(offsets[-1], np.int64)
        _spell(words, offsets, rows, self.parents, self.words)
        places, units = self.targets.places[words], self.first_unit + owners
        return Patterns(units, offsets, places, places, self.counts[rows], self.totals[owners])


@kernel
def _split(
    parents: Ints,
    words: Ints,
    lengths: Ints,
    children: Ints,
    postings: Ints,
    starts: Ints,
    stops: Ints,
    word_offsets: Ints,
    reached: Ints,
    members: Ints,
    member_rows: Ints,
    offsets: Ints,
    member_offsets: Ints,
) -> None:
    """Nothing needs clearing: a row with a low number is an earlier unit's, or word's."""
    rows = count = 0
    for unit in range(len(offsets) - 1):
        root = rows
        parents[root], words[root], lengths[root], children[root] = root, -1, 0, 0
        rows += 1
        for word in range(word_offsets[unit], word_offsets[unit + 1]):
            first_new = rows
            for i in range(unsigned(starts[word]), unsigned(stops[word])):
                comment = unsigned(postings[i])
                row = unsigned(max(reached[comment], root))
                members[unsigned(count)] = comment
                count += row == unsigned(root)
                if children[row] < first_new:
                    new = unsigned(rows)
                    parents[new], words[new], lengths[new] = row, word, lengths[row] + 1
                    children[row], children[new] = rows, 0
                    rows += 1
                reached[comment] = children[row]
        for member in range(unsigned(member_offsets[unit]), unsigned(count)):
            member_rows[member] = reached[unsigned(members[member])]
        offsets[unit + 1], member_offsets[unit + 1] = rows, count


@kernel
def _count(members: Ints, rows: Ints, labels: Ints, counts: Ints) -> None:
    for member in range(len(members)):
        counts[unsigned(rows[member]), unsigned(labels[unsigned(members[member])])] += 1


@kernel
def _spell(spelt: Ints, offsets: Ints, rows: Ints, parents: Ints, words: Ints) -> None:
    for pattern in range(len(rows)):
        row = rows[pattern]
        for i in range(offsets[pattern + 1] - 1, offsets[pattern] - 1, -1):
            spelt[i] = words[row]
            row = parents[row]
