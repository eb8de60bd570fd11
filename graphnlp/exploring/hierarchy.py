"""The phrases of a graph and the edges between them, in either store."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from graphnlp.arrays import Array, Ints
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.ratios import leanings, likelihood_ratios
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.walking import WORD_BITS, Kind, Walk, parts_of, walk
from graphnlp.text.tokens import Tokens

FEWEST_COMMENTS = 3
"""A phrase is not among a label's strongest on the word of fewer comments."""

_NO_CUES = np.zeros((1, 1), np.int32)
_Row = tuple[int, str, list[int], list[int]]
"""A phrase's node, name, counts and parents."""


@dataclass(frozen=True)
class Phrase:
    text: str
    counts: dict[str, int]
    """The training comments that hold it, by label."""
    comments: int
    """All that hold it, with a label or without."""
    lr: float | None
    """Its highest likelihood ratio for any label. None in a graph without labels."""
    leans: str | None
    """The label with that ratio, if it is clearly favoured."""
    node: int = field(repr=False)
    """Its number in this version of the graph."""
    parent_nodes: tuple[int, ...] = field(repr=False)


class Hierarchy(ABC):
    """Ties go to the lower node, so both stores give the same phrases."""

    root: int | None = None
    """The `graphnlp_id` of the graph's root, if it is in Neo4j."""

    def __init__(self, graph: Snapshot) -> None:
        self.totals = graph.header.totals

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
    def _rows(self, nodes: list[int]) -> Iterable[_Row]: ...

    def _phrase(self, node: int, name: str, counts: list[int], parents: list[int]) -> Phrase:
        labels, totals = list(self.totals), list(self.totals.values())
        labelled = np.array([counts[: len(labels)]], np.int64)
        leaning = leanings(labelled, totals)[0]
        return Phrase(
            text=name,
            counts=dict(zip(labels, counts, strict=False)),
            comments=sum(counts),
            lr=float(likelihood_ratios(labelled, totals).max()) if labels else None,
            leans=labels[leaning] if leaning >= 0 else None,
            node=node,
            parent_nodes=tuple(parent for parent in dict.fromkeys(parents) if parent),
        )


def hierarchy_of(graph: Snapshot) -> Hierarchy:
    return _InArrays(graph) if isinstance(graph, PhraseGraph) else _InNeo4j(graph)


class _InArrays(Hierarchy):
    def __init__(self, graph: PhraseGraph) -> None:
        super().__init__(graph)
        self._graph = graph
        self._is_phrase = np.diff(graph.names.offsets) > 0
        self._prefixes = np.pad(parts_of(graph.steps)[0], (len(graph.word_nodes), 0))

    def walk(self, tokens: Tokens) -> Walk:
        return self._graph.walk(tokens, _NO_CUES, evidence=True).walk

    def children(self, nodes: Sequence[int], limit: int) -> list[int]:
        extends = np.isin(self._prefixes, nodes) | np.isin(self._graph.suffixes, nodes)
        found = np.flatnonzero(extends & self._is_phrase)
        return _highest(found, self._graph.counts[found].sum(axis=1), limit)

    def strongest(self, label: int, limit: int) -> list[int]:
        counts = self._graph.counts
        found = np.flatnonzero(self._is_phrase & (counts[:, label] >= FEWEST_COMMENTS))
        ratios = likelihood_ratios(counts[found, :-1], list(self.totals.values()))
        return _highest(found, ratios[:, label], limit)

    def _rows(self, nodes: list[int]) -> Iterable[_Row]:
        graph = self._graph
        for node in nodes:
            if self._is_phrase[node]:
                parents = [int(self._prefixes[node]), int(graph.suffixes[node])]
                yield node, graph.names[node], graph.counts[node].tolist(), parents


class _InNeo4j(Hierarchy):
    def __init__(self, graph: Snapshot) -> None:
        from graphnlp.stores.neo4j.remote import RemoteGraph

        assert isinstance(graph, RemoteGraph)
        super().__init__(graph)
        self._words, self._ask, self._first = graph.word_nodes, graph.ask, graph.version.first
        self.root = self._first

    def walk(self, tokens: Tokens) -> Walk:
        return walk(tokens, _NO_CUES, self._words, self._follow, evidence=True)

    def children(self, nodes: Sequence[int], limit: int) -> list[int]:
        return list(self._ask("read/children", first=self._first, nodes=nodes, most=limit)["nodes"])

    def strongest(self, label: int, limit: int) -> list[int]:
        found = self._ask(
            "read/strongest", first=self._first, label=label, fewest=FEWEST_COMMENTS, most=limit
        )
        return list(found["nodes"])

    def _rows(self, nodes: list[int]) -> Iterable[_Row]:
        return list(self._ask("read/phrases", first=self._first, nodes=nodes)["phrases"])

    def _follow(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        if not len(steps):
            return steps
        wanted = (steps + (self._first << WORD_BITS)).tolist()
        found = self._ask("read/walk_level", steps=list(set(wanted)), evidence=False)
        nodes = dict(zip(found["steps"], found["nodes"], strict=True))
        return np.array([nodes.get(step, self._first) - self._first for step in wanted])


def _highest(nodes: Ints, scores: Array, limit: int) -> list[int]:
    return list(nodes[np.argsort(-scores, stable=True)[:limit]].tolist())
