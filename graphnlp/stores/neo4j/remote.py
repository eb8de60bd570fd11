"""A graph that stays on the server, and answers each question in Cypher."""

from collections import ChainMap
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.snapshot import Comment, Sections, Snapshot, text_section
from graphnlp.graph.walking import Matches
from graphnlp.stores.neo4j.downloading import download, node_sections
from graphnlp.stores.neo4j.hierarchy import RemoteHierarchy
from graphnlp.stores.neo4j.version import Version
from graphnlp.stores.neo4j.walking import RemoteWalk
from graphnlp.text.tokens import Tokens


class RemoteGraph(Snapshot):
    """Its sections hold the settings and the words. Its tables stop at the words' own cues."""

    batch_bytes = small_batch_bytes = 1 << 21  # in a large batch, more steps are repeats
    _overlap_query = "read/overlap"

    def __init__(
        self,
        stored: Sections,
        lessons: str,
        version: Version,
        revision: str,
        ask: Callable[..., Any],
    ) -> None:
        """`ask` runs a query, and raises if this is no longer the graph's version."""
        super().__init__(ChainMap({"lessons": text_section(lessons)}, stored))  # type: ignore[arg-type]
        self.stored, self.version, self.revision, self.ask = stored, version, revision, ask

    def walk(self, tokens: Tokens, cues: Ints, *, evidence: bool) -> Matches:
        return RemoteWalk(self, self.version, self.ask).matches(tokens, cues, evidence=evidence)

    def overlap(self, words: Ints) -> list[Ints]:
        known = np.unique(words[words < self.word_nodes.words]).tolist()
        found = self.ask(self._overlap_query, words=known, first=self.version.first)
        postings = dict(zip(found["words"], found["comments"], strict=True))
        return [np.sort(np.array(postings.get(word, ()), np.int32)) for word in words.tolist()]

    def comments(self, numbers: Ints) -> list[Comment]:
        return [Comment(*map(row.get, Comment._fields)) for row in self._comment_rows(numbers)]

    def _comment_rows(self, numbers: Ints) -> list[Any]:
        """Every column of these comments."""
        ids = (self.version.first + numbers.astype(np.int64)).tolist()
        found = self.ask("read/comments", comments=ids)["comments"]
        rows = {row.pop("graphnlp_id"): row for row in found}
        for row in found:
            row.pop("graphnlp_words", None)
        return [rows[number] for number in ids]

    @cached_property
    def hierarchy(self) -> RemoteHierarchy:
        return RemoteHierarchy(self, self.version, self.ask)

    def all_sections(self) -> Sections:
        return download(self, self._node_sections(), self._comment_rows)

    def _node_sections(self) -> Sections:
        return node_sections(self, self.version.first, self.ask)
