"""Questions about the phrases, answered in Cypher."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.hierarchy import FEWEST_COMMENTS, NO_CUES, Hierarchy, Row
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.walking import Walk
from graphnlp.stores.neo4j.version import Version
from graphnlp.stores.neo4j.walking import RemoteWalk
from graphnlp.text.tokens import Tokens


class RemoteHierarchy(Hierarchy):
    def __init__(self, graph: Snapshot, version: Version, ask: Callable[..., Any]) -> None:
        super().__init__(graph.header, graph.sections)
        self._graph, self._version, self._ask, self._ids = graph, version, ask, version.ids
        self.root = self._first = version.first

    def walk(self, tokens: Tokens) -> Walk:
        remote = RemoteWalk(self._graph, self._version, self._ask)
        kinds, weighted, phrases = remote.matches(tokens, NO_CUES, evidence=True).walk
        return Walk(kinds, remote.in_graph(weighted), list(map(remote.in_graph, phrases)))

    def children(self, nodes: Sequence[int], limit: int) -> list[int]:
        return list(self._ask("read/children", first=self._first, nodes=nodes, most=limit)["nodes"])

    def strongest(self, label: int, limit: int) -> list[int]:
        found = self._ask(
            "read/strongest", first=self._first, label=label, fewest=FEWEST_COMMENTS, most=limit
        )
        return list(found["nodes"])

    def common_phrases(self, least: int) -> list[str]:
        return list(self._ask("read/common_phrases", least=least, **self._ids)["names"])

    def count_profiles(self) -> tuple[Ints, Ints]:
        found = self._ask("read/count_profiles", **self._ids)
        profiles = np.array(list(map(self._by_label, found["profiles"])), np.int64)
        return profiles.reshape(-1, len(self.totals)), np.array(found["sizes"], np.int64)

    def _rows(self, nodes: list[int]) -> Iterable[Row]:
        found = self._ask("read/phrases", first=self._first, nodes=nodes)["phrases"]
        for node, name, comments, edges, parents in found:
            counts = self._by_label(edges)
            if name:
                yield node, name, [*counts, comments - sum(counts)], parents

    def _by_label(self, edges: list[tuple[int, int]]) -> list[int]:
        """Every label's count, from the label and the count of each INDICATES edge."""
        counts = dict(edges)
        return [counts.get(label, 0) for label in range(len(self.totals))]
