"""A graph as the queries that write it into Neo4j."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.ratios import leanings, likelihood_ratios
from graphnlp.graph.snapshot import WORD_SECTIONS
from graphnlp.graph.walking import WORD_BITS, parts_of
from graphnlp.stores.neo4j.sections import DEFERRED
from graphnlp.stores.neo4j.version import Version
from graphnlp.text.texts import blocks

_NODES, _EDGES, _COMMENT_BYTES = 2_000, 10_000, 1 << 20
"""How much goes in one transaction."""
_COLOURS = 8


class Write(NamedTuple):
    query: str
    rows: int
    parameters: dict[str, Any]


class Uploader:
    def __init__(self, graph: PhraseGraph, version: Version) -> None:
        self._graph, self._version, self._first = graph, version, version.first
        self._words = len(graph.word_nodes)
        parents, words = parts_of(graph.steps)
        self._parents = np.r_[np.zeros(self._words, np.int64), parents]
        self._last_words = np.r_[np.arange(self._words), words]
        self._names = list(graph.names)
        self._is_phrase = np.diff(graph.names.offsets) > 0
        self._is_stored = self._is_phrase | (self._parents > 0)
        self._is_stored[parents] = True
        self._forms = defaultdict(list)
        for form, word in zip(
            graph.vocabulary.forms, graph.sections["form_words"].tolist(), strict=True
        ):
            self._forms[word].append(form)

    @property
    def rows(self) -> int:
        occurrences = len(self._graph.sections["occurrences"])
        return int(self._is_stored.sum()) + len(self._graph.comment_labels) + occurrences

    def stages(self) -> Iterator[Iterator[Write]]:
        """The writes of one stage need only those of earlier stages."""
        yield self._foundations()
        yield self._comments()
        level = self._is_stored & (self._parents == 0)
        while level.any():
            yield self._nodes(level)
            level = level[self._parents]
        yield self._occurrences()

    def _foundations(self) -> Iterator[Write]:
        graph = self._graph
        names = [name for name in (*WORD_SECTIONS, *DEFERRED) if name in graph.sections]
        arrays = {name: graph.sections[name] for name in names}
        arrays |= {"weights": graph.weights[: self._words], "counts": graph.counts[: self._words]}
        sections = [
            {
                "graphnlp_id": self._first + number,
                "name": name,
                "dtype": array.dtype.str,
                "shape": array.shape,
                "data": array.tobytes(),
            }
            for number, (name, array) in enumerate(arrays.items())
        ]
        labels = [
            {"id": self._first + label, "name": name, "comments": total, "leans": _colour(label)}
            for label, (name, total) in enumerate(graph.header.totals.items())
        ]
        parameters = {"first": self._first, "labels": labels, "sections": sections}
        yield Write("write/foundations", 0, parameters)

    def _nodes(self, level: Array) -> Iterator[Write]:
        for kind, chosen in ("phrases", self._is_phrase), ("cues", ~self._is_phrase):
            nodes = np.flatnonzero(level & chosen)
            for start in range(0, len(nodes), _NODES):
                page = nodes[start : start + _NODES]
                columns = self._phrases(page) if kind == "phrases" else self._cues(page)
                yield Write(f"write/{kind}", len(page), self._common(page) | columns)

    def _common(self, nodes: Ints) -> dict[str, Any]:
        parents = self._first + self._parents[nodes]
        steps = parents << WORD_BITS | self._last_words[nodes]
        counts = self._graph.counts[nodes]
        return {
            "ids": (self._first + nodes).tolist(),
            "steps": steps.tolist(),
            "weights": self._graph.weights[nodes].tolist(),
            "counts": [row if row[-1] else row[:-1] for row in counts.tolist()],
        }

    def _phrases(self, nodes: Ints) -> dict[str, Any]:
        graph, names = self._graph, [self._names[node] for node in nodes.tolist()]
        totals, counts = list(graph.header.totals.values()), graph.counts[nodes, :-1]
        return {
            **self._version.ids,
            "names": names,
            "prefixes": (self._first + self._parents[nodes]).tolist(),
            "suffixes": self._ids_or_none(graph.suffixes[nodes]),
            "first_words": [name.partition(" ")[0] for name in names],
            "last_words": [name.rpartition(" ")[2] for name in names],
            "forms": [self._forms.get(node) for node in nodes.tolist()],
            "leanings": list(map(_colour, leanings(counts, totals).tolist())),
            "ratios": likelihood_ratios(counts, totals).tolist(),
            "effects": graph.label_weights(nodes).tolist(),
        }

    def _cues(self, nodes: Ints) -> dict[str, Any]:
        names, words = self._names, self._graph.vocabulary.words
        last_words = [names[word] or words[word] for word in self._last_words[nodes].tolist()]
        for node, parent, word in zip(nodes, self._parents[nodes], last_words, strict=True):
            names[node] = f"{names[parent]} {word}".lstrip()
        return {
            "names": [names[node] for node in nodes.tolist()],
            "prefixes": self._ids_or_none(self._parents[nodes]),
            "last_words": last_words,
        }

    def _comments(self) -> Iterator[Write]:
        columns = self._graph.comment_columns
        for rows in blocks(columns["text"].offsets, _COMMENT_BYTES) if columns else ():
            ids = range(self._first + rows.start, self._first + rows.stop)
            cells = zip(ids, *(column.part(rows) for column in columns.values()), strict=True)
            comments = [dict(zip(["graphnlp_id", *columns], row, strict=True)) for row in cells]
            labels = self._first + self._graph.comment_labels[rows].astype(np.int64)
            yield Write(
                "write/comments", len(ids), {"comments": comments, "labels": labels.tolist()}
            )

    def _occurrences(self) -> Iterator[Write]:
        offsets = self._graph.sections["offsets/occurrences"]
        for rows in blocks(offsets, _EDGES):
            words = rows.start + np.flatnonzero(np.diff(offsets[rows.start : rows.stop + 1]))
            postings = [
                (self._first + c.astype(np.int64)).tolist() for c in self._graph.overlap(words)
            ]
            parameters = {"words": (self._first + words).tolist(), "comments": postings}
            yield Write("write/occurrences", sum(map(len, postings)), parameters)

    def _ids_or_none(self, nodes: Ints) -> list[int | None]:
        return [self._first + node if node else None for node in nodes.tolist()]


def _colour(label: int) -> str:
    """Browser colours nodes by their Neo4j label, so leaning to a label is one."""
    return "Neutral" if label < 0 else f"Leans{label % _COLOURS + 1}"
