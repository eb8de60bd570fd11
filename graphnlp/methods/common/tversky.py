"""How similar a training comment is to a target, by Tversky's index."""

from dataclasses import dataclass

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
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
        sizes = (1 - self.alpha) * targets.batch.graph.comment_sizes.take(table.members)
        sizes += (self.alpha * own).repeat(np.diff(table.member_offsets))
        similarities: Floats = table.lengths.take(table.member_rows) / sizes
        return similarities


def weights_by_row(table: Table, members: Ints | slice, weights: Floats) -> Floats:
    """These members' total weight, by row and label."""
    labels = table.targets.batch.graph.comment_labels.take(table.members[members])
    cells = table.member_rows[members] * table.counts.shape[1] + labels
    sums = np.bincount(cells, weights, table.counts.size)
    return sums.astype(np.float64, copy=False).reshape(table.counts.shape)
