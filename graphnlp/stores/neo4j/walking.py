"""The walk, with its steps taken in Cypher."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.threads import in_parallel
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.walking import WORD_BITS, Kind, Matches, Walk, parts_of, walk
from graphnlp.stores.neo4j.version import Version
from graphnlp.text.tokens import Tokens

_ONE_QUERY_TOKENS = 2_000
"""Up to this many tokens are walked in one query. More go a level at a time, without repeats."""
_SHARE, _CONNECTIONS = 2_000, 2
"""A level with more steps than a share is split, since the server gives a query one core."""


class RemoteWalk:
    """Nodes are numbered in the order that they arrive, after the words' own."""

    def __init__(
        self, graph: Snapshot, version: Version, ask: Callable[..., Any], evidence: bool
    ) -> None:
        self._words, self._first, self._evidence = graph.word_nodes, version.first, evidence
        self._ask = partial(ask, evidence=evidence)
        self._taken = Interner.of()  # steps as the server numbers them
        self._ids = np.zeros(1, np.int64)  # the node that each of those led to
        self._weights, self._counts = [graph.sections["weights"]], [graph.sections["counts"]]

    def matches(self, tokens: Tokens, cues: Ints) -> Matches:
        def walk_with(follow: Callable[[Kind, Ints, Ints], Ints]) -> Walk:
            return walk(tokens, cues, self._words, follow, evidence=self._evidence)

        if len(tokens) <= _ONE_QUERY_TOKENS or len(tokens.offsets) == 2:
            walks = self._possible(walk_with)
            self._keep(self._ask("read/walk_comment", walks=walks, first=self._first))
            found = walk_with(lambda kind, steps, places: self._known(self._on_server(steps)))
        else:
            found = walk_with(self._follow)
        counts = np.concatenate(self._counts) if self._evidence else None
        weights = np.concatenate(self._weights)
        weights.flags.writeable = False
        return Matches(found, weights, counts)

    def _follow(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        steps = self._on_server(steps)
        if len(steps):
            distinct = np.unique(steps)
            shares = np.array_split(distinct, min(1 + len(distinct) // _SHARE, _CONNECTIONS))
            for found in in_parallel(self._level, shares, len(shares)):
                self._keep(found)
        return self._known(steps)

    def _possible(self, walk_with: Callable[..., Walk]) -> list[list[int]]:
        """The runs of words that the walk would follow if every step led somewhere."""
        steps, first = Interner.of(), len(self._words)
        walk_with(lambda kind, wanted, places: steps.add(wanted) + (first - 1))
        parents, words = (part.tolist() for part in parts_of(steps.keys[1:]))
        runs: dict[int, list[int]] = {}
        for node, (parent, word) in enumerate(zip(parents, words, strict=True), start=first):
            runs[node] = [*runs.get(parent, [parent]), word]
        return [runs[leaf] for leaf in runs.keys() - parents]

    def _on_server(self, steps: Ints) -> Ints:
        parents, words = parts_of(steps)
        arrival = np.maximum(parents - (len(self._words) - 1), 0)
        return np.where(arrival, self._ids[arrival], self._first + parents) << WORD_BITS | words

    def _known(self, steps: Ints) -> Ints:
        return self._taken.find(steps, first=len(self._words))

    def _level(self, steps: Ints) -> Any:
        return self._ask("read/walk_level", steps=steps.tolist())

    def _keep(self, found: Any) -> None:
        self._taken.add(np.array(found["steps"], np.int64))
        self._ids = np.concatenate([self._ids, np.array(found["nodes"], np.int64)])
        self._weights.append(rows_like(self._weights[0], found["weights"]))
        self._counts.append(rows_like(self._counts[0], found["counts"]))


def rows_like(table: Array, rows: list[list[Any]]) -> Array:
    """Lists from the server as more rows for `table`. A list leaves out its last column if 0."""
    width = table.shape[1]
    if set(map(len, rows)) - {width}:
        rows = [[*row, 0][:width] for row in rows]
    flat = np.fromiter(chain.from_iterable(rows), table.dtype, len(rows) * width)
    return flat.reshape(len(rows), width)
