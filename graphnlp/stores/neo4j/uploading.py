"""A graph as the queries that write it into Neo4j.

Another server's Browser shows a node's oldest neighbours, so the most useful phrases of each length
are written first, and the comments and the root last.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Ints, offsets_of, runs
from graphnlp.graph.phrase_graph import PhraseGraph, step_sections
from graphnlp.graph.ratios import likelihood_ratios
from graphnlp.graph.snapshot import WORD_SECTIONS
from graphnlp.graph.walking import WORD_BITS, parts_of
from graphnlp.stores.neo4j.captions import counts_in_words, leaning_labels, usefulness
from graphnlp.stores.neo4j.rows import carriers_of, rows_of, tables_of
from graphnlp.stores.neo4j.sections import DEFERRED
from graphnlp.stores.neo4j.spellings import spelling_table, spellings_in
from graphnlp.stores.neo4j.step_filter import filter_of
from graphnlp.stores.neo4j.version import Version
from graphnlp.text.texts import blocks

_NODES, _OCCURRENCES, _COMMENT_BYTES = 2_500, 100_000, 1 << 19
"""How much goes in one transaction."""
_WRITTEN_FIRST = 0.1


class Write(NamedTuple):
    query: str
    rows: int
    parameters: dict[str, Any]


class Uploader:
    def __init__(self, graph: PhraseGraph, version: Version) -> None:
        self._graph, self._version, self._first = graph, version, version.first
        self._words = len(graph.word_nodes)
        self._parents = np.pad(parts_of(graph.steps)[0], (self._words, 0))
        self._names, self._is_phrase = graph.names, np.diff(graph.names.offsets) > 0
        # An export has no name for a word whose usual spelling is rare, though it has children.
        parents = np.r_[self._parents[self._is_phrase], graph.suffixes[self._is_phrase]]
        self._is_phrase[parents[parents > 0]] = True
        carriers = carriers_of(graph)
        self._carried = self._words + np.argsort(carriers, stable=True)
        self._carried_offsets = offsets_of(np.bincount(carriers, minlength=len(self._parents)))
        self._totals, labels = graph.header.totals, graph.header.labels
        self._leanings = dict(zip([*labels, None], leaning_labels(labels), strict=True))
        self._in_words = lru_cache(1 << 16)(partial(counts_in_words, labels=labels))
        self._reader = graph.reader()
        self._typed: set[str] = set()

    @property
    def rows(self) -> int:
        return int(self._is_phrase.sum()) + len(self._graph.comment_labels)

    def stages(self) -> Iterator[Iterator[Write]]:
        """The writes of one stage need only those of earlier stages."""
        yield self._labels()
        level = words = self._is_phrase & (self._parents == 0)
        yield self._single_words(words)
        while (level := level[self._parents] & self._is_phrase).any():
            yield map(self._phrases, self._pages(level))
        yield self._comments()
        yield self._foundations()
        yield self._root_edges(words)

    def _labels(self) -> Iterator[Write]:
        labels = [
            {"id": self._first + n, "name": name, "comments": total, "leans": self._leanings[name]}
            for n, (name, total) in enumerate(self._totals.items())
        ]
        yield Write("write/labels", 0, {"labels": labels})

    def _pages(self, level: Bools) -> list[Ints]:
        nodes = np.flatnonzero(level)
        counts = self._graph.counts[nodes]
        lr, _ = self._graph.hierarchy.leanings(nodes, counts[:, :-1])
        ranks = np.argsort(np.argsort(-usefulness(counts, lr), stable=True))
        # Siblings go together, so that a transaction has few parents to lock and rewrite.
        nodes = nodes[np.lexsort((self._parents[nodes], ranks > len(nodes) * _WRITTEN_FIRST))]
        return np.split(nodes, range(_NODES, len(nodes), _NODES))

    def _single_words(self, level: Bools) -> Iterator[Write]:
        graph, forms = self._graph, defaultdict(list)
        words = graph.sections["form_words"].tolist()
        for form, word in zip(graph.vocabulary.forms, words, strict=True):
            forms[word].append(form)
        for nodes in self._pages(level):
            own = {"forms": [forms[node] for node in nodes.tolist()]}
            yield Write("write/words", len(nodes), self._patterns(nodes) | own)

    def _phrases(self, nodes: Ints) -> Write:
        graph, common = self._graph, self._patterns(nodes)
        own = {
            "prefixes": self._ids(self._parents[nodes]),
            "suffixes": self._ids(graph.suffixes[nodes]),
            "steps": (graph.steps[nodes - self._words] + (self._first << WORD_BITS)).tolist(),
            "rows": self._packed(nodes),
            "first_words": [name.partition(" ")[0] for name in common["names"]],
            "last_words": [name.rpartition(" ")[2] for name in common["names"]],
        }
        return Write("write/phrases", len(nodes), common | own)

    def _patterns(self, nodes: Ints) -> dict[str, Any]:
        """The phrases' own properties, and then those of their INDICATES edges."""
        totals, counts = list(self._totals.values()), self._graph.counts[nodes]
        labelled = counts[:, :-1]
        ratios, edges = likelihood_ratios(labelled, totals), np.nonzero(labelled)
        lr, leans = self._graph.hierarchy.leanings(nodes, labelled)
        return {
            **self._version.ids,
            "ids": self._ids(nodes),
            "names": list(self._names.at(nodes)),
            "leanings": [self._leanings.get(label, self._leanings[None]) for label in leans],
            "comments": counts.sum(axis=1).tolist(),
            "by_label": list(map(self._in_words, map(tuple, counts.tolist()))),
            "in_base": list(map(self._in_base, nodes.tolist())) if self._graph.header.base else [],
            "highest": lr.round(2).tolist() if totals else [],
            "sources": edges[0].tolist(),
            "targets": edges[1].tolist(),
            "counts": labelled[edges].tolist(),
            "ratios": ratios[edges].tolist(),
            "weights": [w or None for w in self._graph.label_weights(nodes)[edges].tolist()],
        }

    def _in_base(self, node: int) -> str | None:
        counts = self._graph.hierarchy.base_counts(node)
        return counts_in_words((*counts.values(), 0), list(counts)) if counts else None

    def _packed(self, phrases: Ints) -> list[bytes]:
        """The rows that the edge to each phrase carries."""
        starts, stops = self._carried_offsets[phrases], self._carried_offsets[phrases + 1]
        offsets = offsets_of(stops - starts)
        rows = rows_of(self._graph, self._carried[runs(starts, stops - starts)])
        packed = rows.tobytes()
        return [packed[a:b] for a, b in pairwise((offsets * rows.itemsize).tolist())]

    def _comments(self) -> Iterator[Write]:
        columns = self._graph.comment_columns
        for rows in blocks(columns["text"].offsets, _COMMENT_BYTES) if columns else ():
            cells = {name: list(column.part(rows)) for name, column in columns.items()}
            self._typed |= spellings_in(cells["text"])
            ids = range(self._first + rows.start, self._first + rows.stop)
            every = {"graphnlp_id": ids, "graphnlp_words": self._reader.phrases(cells["text"])}
            every |= cells
            comments = [dict(zip(every, r, strict=True)) for r in zip(*every.values(), strict=True)]
            labels = self._ids(self._graph.comment_labels[rows])
            yield Write("write/comments", len(ids), {"comments": comments, "labels": labels})

    def _foundations(self) -> Iterator[Write]:
        sections = [
            {
                "graphnlp_id": self._first + number,
                "name": name,
                "dtype": array.dtype.str,
                "shape": array.shape,
                "data": array.tobytes(),
            }
            for number, (name, array) in enumerate(self._sections().items(), start=1)
        ]
        spellings = spelling_table(self._graph, self._reader, self._typed)
        parameters = {"first": self._first, "sections": sections, "spellings": spellings}
        yield Write("write/foundations", 0, parameters)

    def _sections(self) -> dict[str, Array]:
        graph, cues = self._graph, self._carried[: self._carried_offsets[1]]
        known = np.r_[np.arange(self._words), cues]
        cue_edges = step_sections(graph.steps[cues - self._words])
        return {
            **{n: graph.sections[n] for n in (*WORD_SECTIONS, *DEFERRED) if n in graph.sections},
            **{name: table[known] for name, table in tables_of(graph.sections).items()},
            **{f"cue_{name}": array for name, array in cue_edges.items()},
            "cue_nodes": cues.astype(np.int32),
            "step_filter": filter_of(graph.steps[self._is_phrase[self._words :]]),
        }

    def _root_edges(self, level: Bools) -> Iterator[Write]:
        offsets = self._graph.sections["offsets/occurrences"]
        for rows in blocks(
            offsets + np.arange(len(offsets)) * (_OCCURRENCES // _NODES), _OCCURRENCES
        ):
            words = rows.start + np.flatnonzero(level[rows])
            comments = [postings.tolist() or None for postings in self._graph.overlap(words)]
            parameters = {"first": self._first, "words": words.tolist(), "comments": comments}
            yield Write("write/root_edges", 0, parameters)

    def _ids(self, numbers: Ints) -> Any:
        return (self._first + numbers.astype(np.int64)).tolist()
