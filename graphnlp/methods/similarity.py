"""The mean label of the most similar training comments, weighted by their similarity."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.errors import InputError
from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.overlap import Table, Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.tallies import ScoredPatterns, Vote
from graphnlp.methods.common.tversky import TverskyMethod, weights_by_row
from graphnlp.methods.common.working import Working, counted
from graphnlp.methods.method import Scores
from graphnlp.text.units import Units

_TIE = 1e-12


@dataclass(frozen=True, kw_only=True)
class Similarity(TverskyMethod):
    k: int = 10
    """How many neighbours. Any that tie with the last are taken too."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.k, int | np.integer) or self.k < 1:
            raise InputError("k is a number of neighbours: give a whole number from 1 up.")

    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        parts, votes = zip(*map(self._votes, Targets.of(batch, units).tables()), strict=True)
        scored = ScoredPatterns(Patterns.joined(parts), np.concatenate(votes), self._show)
        return Vote(batch, units, head, scored)

    def _votes(self, table: Table) -> tuple[Patterns, Floats]:
        nearest, similarities = self._neighbours(table)
        rows = np.unique(table.member_rows[nearest])
        return table.patterns(rows), weights_by_row(table, nearest, similarities)[rows]

    def _neighbours(self, table: Table) -> tuple[Ints, Floats]:
        """Which members of the table they are, and their similarities."""
        similarities = self.similarities(table)
        nearest = np.empty(len(similarities), np.int64)
        best = np.empty(min(self.k, len(similarities) + 1))
        nearest = nearest[: _nearest(similarities, table.member_offsets, best, nearest)]
        return nearest, similarities[nearest]

    def _show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        if not len(working.patterns):
            return working.unmatched()
        (table,) = working.targets.tables()
        nearest, similarities = self._neighbours(table)
        votes = working.scores.sum(axis=0)
        return _listed(working, table, nearest, similarities), working.paragraph(
            f"With k = {self.k} and alpha = {self.alpha:g}, and counting ties, it has",
            f"{counted(len(similarities), 'neighbour')}, with a similarity S from",
            f"{similarities.min():.2f} to {similarities.max():.2f}.",
            f"S = n / (n + {self.alpha:g} t + {1 - self.alpha:g} d), where n words are shared,",
            "t are only in the target and d only in the neighbour.",
            f"Their S adds up to {working.by_label(votes, '.3f')}.",
            working.share(votes, ".3f"),
        )


def _listed(
    working: Working, table: Table, nearest: Ints, similarities: Floats
) -> list[dict[str, Any]]:
    """Every neighbour, the most similar first. Those that were typed alike share a row."""
    graph, members = table.targets.batch.graph, table.members[nearest].astype(np.int64)
    texts = np.array([comment.text for comment in graph.comments(members)], object)
    _, firsts, copies = np.unique(texts, return_index=True, return_inverse=True)
    counts = np.zeros((len(firsts), len(working.labels)), np.int64)
    np.add.at(counts, (copies, graph.comment_labels[members]), 1)
    order = np.argsort(-similarities[firsts], stable=True)
    firsts, counts = firsts[order], counts[order]
    shared = replace(table.patterns(table.member_rows[nearest[firsts]]), counts=counts)
    n, S = shared.lengths, similarities[firsts]
    t, d = len(table.targets.places) - n, graph.comment_sizes[members[firsts]] - n
    return working.table(shared, {"n": n, "t": t, "d": d, "S": S, "comment": texts[firsts]})


@kernel
def _nearest(similarities: Floats, offsets: Ints, best: Floats, nearest: Ints) -> int:
    """`best` is room for a unit's k greatest similarities, which it keeps in rising order."""
    count = 0
    for unit in range(len(offsets) - 1):
        for place in range(len(best)):
            best[place] = 0.0
        for member in range(offsets[unit], offsets[unit + 1]):
            similarity, place = similarities[member], 0
            if similarity > best[0]:
                while place + 1 < len(best) and best[place + 1] < similarity:
                    best[place] = best[place + 1]
                    place += 1
                best[place] = similarity
        for member in range(offsets[unit], offsets[unit + 1]):
            nearest[count] = member
            count += similarities[member] >= best[0] - _TIE
    return count
