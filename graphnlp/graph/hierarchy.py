"""The phrases of a graph and the edges between them, as every store answers for them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from graphnlp._plumbing.arrays import Array, Floats, Ints
from graphnlp.graph.header import Header
from graphnlp.graph.ratios import leanings, likelihood_ratios
from graphnlp.graph.walking import Walk
from graphnlp.text.tokens import Tokens

FEWEST_COMMENTS = 3
"""A phrase is not among a label's strongest on the word of fewer comments."""

_PATTERNS_A_PHRASE = 20

NO_CUES = np.zeros((1, 1), np.int32)
Row = tuple[int, str, list[int], list[int]]
"""A phrase's node, name, counts and parents."""


@dataclass(frozen=True)
class Phrase:
    text: str
    counts: dict[str, int]
    """The training comments that hold it, by label."""
    comments: int
    """All that hold it, with a label or without."""
    base_counts: dict[str, int]
    """The base's training comments that hold it, if there is a base and any does."""
    lr: float | None
    """Its highest likelihood ratio for any label: the base's, if no labelled comment holds it."""
    leans: str | None
    """The label with that ratio, if it is clearly favoured."""
    node: int = field(repr=False)
    """Its number in this version of the graph."""
    parent_nodes: tuple[int, ...] = field(repr=False)


class Hierarchy(ABC):
    """Ties go to the lower node, so both stores give the same phrases."""

    root: int | None = None
    """The `graphnlp_id` of the graph's root, if it is in Neo4j."""

    def __init__(self, header: Header, sections: Mapping[str, Array]) -> None:
        self.totals, self._base, self._sections = header.totals, header.base, sections

    def base_counts(self, node: int) -> dict[str, int]:
        """The base's training comments that hold a pattern, by its labels. Empty if none does."""
        if not self._base or node >= len(counts := self._sections["base_counts"]):
            return {}
        by_label = dict(zip(self._base.totals, counts[node].tolist(), strict=True))
        return by_label if any(by_label.values()) else {}

    def strongest_in_base(self, label: int, limit: int) -> list[int]:
        """As `strongest`, by the base's counts, if it has such a label."""
        name = list(self.totals)[label]
        if not self._base or name not in self._base.totals:
            return []
        counts, column = self._sections["base_counts"], list(self._base.totals).index(name)
        ratios = likelihood_ratios(counts, list(self._base.totals.values()))[:, column]
        nodes = np.argsort(-ratios, stable=True)[: limit * _PATTERNS_A_PHRASE]
        return [phrase.node for phrase in self.phrases(nodes)][:limit]

    def leanings(self, nodes: Ints, counts: Ints) -> tuple[Floats, Array]:
        """From their counts by label, these phrases' `lr` (NaN for none) and `leans`."""
        ratios, labels = _leanings(counts, self.totals)
        if self._base:
            theirs = self._sections["base_counts"]
            rows = np.flatnonzero((nodes < len(theirs)) & ~counts.any(axis=1))
            rows = rows[theirs[nodes[rows]].any(axis=1)]
            ratios[rows], labels[rows] = _leanings(theirs[nodes[rows]], self._base.totals)
        return ratios, labels

    def phrases(self, nodes: Iterable[int]) -> list[Phrase]:
        """Those of these nodes that are phrases, in order and once each."""
        wanted = [node for node in dict.fromkeys(map(int, nodes)) if node]
        found = {row[0]: self._phrase(*row) for row in self._rows(wanted)}
        return [found[node] for node in wanted if node in found]

    @abstractmethod
    def walk(self, tokens: Tokens) -> Walk:
        """One text's walk, in node numbers that the other methods take."""

    @abstractmethod
    def children(self, nodes: Sequence[int], limit: int) -> list[int]:
        """The commonest phrases that are one word longer than any of these."""

    @abstractmethod
    def strongest(self, label: int, limit: int) -> list[int]:
        """The phrases with the highest likelihood ratios for a label."""

    @abstractmethod
    def common_phrases(self, least: int) -> list[str]:
        """The phrases that at least this many training comments hold, in no order."""

    @abstractmethod
    def count_profiles(self) -> tuple[Ints, Ints]:
        """Rows of counts by label, and how many phrases each row stands for."""

    @cached_property
    def squared_counts(self) -> Ints:
        """Each label's sum of squared counts: row i is over the phrases that i + 1 labels have."""
        counts, sizes = self.count_profiles()
        sums = np.zeros((len(self.totals) + 1, len(self.totals)), np.int64)
        np.add.at(sums, np.count_nonzero(counts, axis=1), sizes[:, None] * counts * counts)
        return sums[1:]

    @abstractmethod
    def _rows(self, nodes: list[int]) -> Iterable[Row]: ...

    def _phrase(self, node: int, name: str, counts: list[int], parents: list[int]) -> Phrase:
        (lr,), (leans,) = self.leanings(np.array([node]), np.array([counts[:-1]], np.int64))
        return Phrase(
            text=name,
            counts=dict(zip(self.totals, counts, strict=False)),
            base_counts=self.base_counts(node),
            comments=sum(counts),
            lr=None if np.isnan(lr) else float(lr),
            leans=leans,
            node=node,
            parent_nodes=tuple(parent for parent in dict.fromkeys(parents) if parent),
        )


def _leanings(counts: Ints, totals: dict[str, int]) -> tuple[Floats, Array]:
    out_of = list(totals.values())
    highest = np.fmax.reduce(likelihood_ratios(counts, out_of), axis=1, initial=np.nan)
    return highest, np.array([*totals, None], object)[leanings(counts, out_of)]
