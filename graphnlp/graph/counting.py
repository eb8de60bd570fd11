"""Counting the comments that hold each node."""

import numpy as np

from graphnlp._plumbing.arrays import Ints, with_room
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import kernel


class Tally:
    """It is given the comments in order, a run at a time."""

    def __init__(self, labels: Ints, columns: int, nodes: int = 0) -> None:
        """`labels` has each comment's column."""
        self._labels, self._size = labels, nodes
        self._tallies = np.zeros((nodes, columns + 1), np.int32)

    @property
    def counts(self) -> Ints:
        """By node, then column."""
        return self._tallies[: self._size, 1:]

    def grow_to(self, nodes: int) -> None:
        self._tallies, self._size = with_room(self._tallies, nodes), nodes

    def add(self, nodes: Ints, offsets: Ints, first: int = 0) -> None:
        """Comment `first + i` has the nodes from `offsets[i]` up to `offsets[i + 1]`."""
        _count(nodes, offsets, first, self._labels, self._tallies)


def count_comments(numbers: Ints, offsets: Ints, size: int) -> Ints:
    """How many comments have each number below `size`. None is counted for 0."""
    tally = Tally(np.zeros(len(offsets) - 1, np.int32), 1, size)
    tally.add(numbers, offsets)
    return tally.counts[:, 0].astype(np.int64)


@kernel
def _count(nodes: Ints, offsets: Ints, first: int, labels: Ints, tallies: Ints) -> None:
    """A node's first tally is the last comment, numbered from 1, to have been counted for it."""
    for comment in range(first, first + len(offsets) - 1):
        column = labels[comment] + 1
        for i in range(offsets[comment - first], offsets[comment - first + 1]):
            prefetch(tallies, nodes[min(i + AHEAD, len(nodes) - 1)] * tallies.shape[1])
            node = unsigned(nodes[unsigned(i)])
            if node:
                tallies[node, column] += tallies[node, 0] <= comment
                tallies[node, 0] = comment + 1
