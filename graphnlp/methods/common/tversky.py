"""How similar a training comment is to a target, by Tversky's index."""

from dataclasses import dataclass

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.errors import InputError
from graphnlp.methods.common.overlap import Table
from graphnlp.methods.method import Method


@dataclass(frozen=True, kw_only=True)
class TverskyMethod(Method):
    alpha: float = 0.5
    """The weight of words that only the target has. The comment's own words get the rest."""

    counts_in = "comments"

    def __post_init__(self) -> None:
        if not 0 <= self.alpha <= 1:
            raise InputError("Alpha must be a number from 0 to 1, such as 0.5.")

    def similarities(self, table: Table) -> Floats:
        """For each member: n / (n + alpha t + (1 - alpha) d).

        That is n shared words over a weighted mean of the sizes, n + t and n + d.
        """
        targets = table.targets
        own = np.diff(targets.offsets[table.first_unit :][: len(table.offsets)])
        similarities, sizes = np.empty(len(table.members)), targets.batch.graph.comment_sizes
        members = table.members, table.member_rows, table.member_offsets
        _tversky(*members, table.lengths, own, sizes, float(self.alpha), similarities)
        return similarities


def weights_by_row(table: Table, members: Ints | slice, weights: Floats) -> Floats:
    """These members' total weight, by row and label."""
    sums, labels = np.zeros(table.counts.shape), table.targets.batch.graph.comment_labels
    _add_weights(table.members[members], table.member_rows[members], labels, weights, sums)
    return sums


@kernel
def _tversky(
    members: Ints,
    rows: Ints,
    offsets: Ints,
    shared: Ints,
    own: Ints,
    sizes: Ints,
    alpha: float,
    similarities: Floats,
) -> None:
    for unit in range(len(own)):
        for i in range(unsigned(offsets[unit]), unsigned(offsets[unit + 1])):
            mean = (1 - alpha) * sizes[unsigned(members[i])] + alpha * own[unit]
            similarities[i] = shared[unsigned(rows[i])] / mean


@kernel
def _add_weights(members: Ints, rows: Ints, labels: Ints, weights: Floats, sums: Floats) -> None:
    for i in range(len(members)):
        sums[unsigned(rows[i]), unsigned(labels[unsigned(members[i])])] += weights[i]
