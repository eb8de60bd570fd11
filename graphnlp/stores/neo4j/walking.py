"""The walk, with each step to a phrase taken in Cypher."""

from collections.abc import Callable
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.threads import in_parallel
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.walking import LONGEST_PHRASE, WORD_BITS, Kind, Matches, parts_of, walk
from graphnlp.stores.neo4j.rows import row_type, unpacked
from graphnlp.stores.neo4j.step_filter import may_hold
from graphnlp.stores.neo4j.version import Version
from graphnlp.text.tokens import Tokens

_ONE_QUERY_TOKENS = 2_000
"""Up to this many tokens are walked in one query. More go a level at a time, without repeats."""
_SHARE, _CONNECTIONS = 1_000, 2
"""A level with more steps than a share is split, since the server gives a query one core."""
_PHRASE_KINDS = Kind.PAIR, Kind.TRIPLE, Kind.LONGER
_LONGEST_WEIGHTED = 3


class RemoteWalk:
    """One batch's. Nodes are numbered afresh: the words', their cues, then others as they come."""

    def __init__(self, graph: Snapshot, version: Version, ask: Callable[..., Any]) -> None:
        self._sections, self._words = graph.sections, graph.word_nodes
        self._first, self._ask = version.first, ask
        self._cues = Interner(self._sections["cue_steps"], self._sections["cue_slots"])
        self._taken = Interner.of()
        self._arrived: list[Array] = []
        self._nodes = np.r_[np.int32(0), self._sections["cue_nodes"]]

    def matches(self, tokens: Tokens, cues: Ints, *, evidence: bool) -> Matches:
        follow = self._follow
        if len(tokens) <= _ONE_QUERY_TOKENS or len(tokens.offsets) == 2:
            walks = self._runs(tokens, LONGEST_PHRASE if evidence else _LONGEST_WEIGHTED)
            self._keep(self._ask("read/walk_comment", walks=walks, first=self._first))
            follow = self._follow_taken
        found = walk(tokens, cues, self._words, follow, evidence=evidence)
        weights = self._table("weights")
        weights.flags.writeable = False
        counts = self._table("counts").astype(np.int32, copy=False) if evidence else None
        return Matches(found, weights, counts)

    def in_graph(self, nodes: Ints) -> Ints:
        """The graph's own numbers for nodes of this walk."""
        beyond_words = np.maximum(nodes - (len(self._words) - 1), 0)
        return np.where(beyond_words, self._nodes[beyond_words], nodes)

    def _follow(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        steps = self._renumbered(steps)
        if kind in _PHRASE_KINDS:
            wanted = np.unique(steps[may_hold(self._sections["step_filter"], steps)])
            if len(wanted):
                shares = np.array_split(wanted, min(1 + len(wanted) // _SHARE, _CONNECTIONS))
                for found in in_parallel(self._level, shares, len(shares)):
                    self._keep(found)
        return self._known(steps)

    def _follow_taken(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        return self._known(self._renumbered(steps))

    def _runs(self, tokens: Tokens, longest: int) -> list[tuple[int, ...]]:
        """The distinct runs of words in which every pair may be a phrase."""
        words = np.where(tokens.words < self._words.words, tokens.words, 0).astype(np.int64)
        paired = may_hold(self._sections["step_filter"], words[:-1] << WORD_BITS | words[1:])
        paired &= words[:-1] != 0
        starts, lasts = np.flatnonzero(paired), np.flatnonzero(np.r_[~paired, True])
        stops = np.minimum(lasts[np.searchsorted(lasts, starts)] + 1, starts + longest)
        listed = tuple(words.tolist())
        return list({listed[a:b] for a, b in zip(starts.tolist(), stops.tolist(), strict=True)})

    def _renumbered(self, steps: Ints) -> Ints:
        parents, words = parts_of(steps)
        return self.in_graph(parents) << WORD_BITS | words

    def _known(self, steps: Ints) -> Ints:
        first = len(self._words)
        nodes = self._cues.find(steps, first=first)
        return nodes + self._taken.find(steps, first=first + len(self._cues) - 1)

    def _level(self, steps: Ints) -> Any:
        return self._ask("read/walk_level", steps=(steps + (self._first << WORD_BITS)).tolist())

    def _keep(self, found: Any) -> None:
        rows = unpacked(found["rows"], row_type(self._sections))
        self._arrived.append(rows)
        self._taken.add(rows["step"].copy())
        self._nodes = np.concatenate([self._nodes, rows["node"]])

    def _table(self, name: str) -> Array:
        return np.concatenate([self._sections[name], *(rows[name] for rows in self._arrived)])
