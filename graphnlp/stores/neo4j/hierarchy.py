"""Questions about the phrases, answered in Cypher."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.hierarchy import FEWEST_COMMENTS, NO_CUES, Hierarchy, Row
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.walking import WORD_BITS, Kind, Walk, walk
from graphnlp.stores.neo4j.version import Version
from graphnlp.text.tokens import Tokens


class RemoteHierarchy(Hierarchy):
    def __init__(self, graph: Snapshot, version: Version, ask: Callable[..., Any]) -> None:
        super().__init__(graph.header.totals)
        self._words, self._ask, self._ids = graph.word_nodes, ask, version.ids
        self.root = self._first = version.first

    def walk(self, tokens: Tokens) -> Walk:
        return walk(tokens, NO_CUES, self._words, self._follow, evidence=True)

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
        found = self._ask("read/count_profiles", labels=len(self.totals), **self._ids)
        profiles = np.array(found["profiles"], np.int64).reshape(-1, len(self.totals))
        return profiles, np.array(found["sizes"], np.int64)

    def _rows(self, nodes: list[int]) -> Iterable[Row]:
        return list(self._ask("read/phrases", first=self._first, nodes=nodes)["phrases"])

    def _follow(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        if not len(steps):
            return steps
        wanted = (steps + (self._first << WORD_BITS)).tolist()
        found = self._ask("read/walk_level", steps=list(set(wanted)), evidence=False)
        nodes = dict(zip(found["steps"], found["nodes"], strict=True))
        return np.array([nodes.get(step, self._first) - self._first for step in wanted])
