"""Reading a whole graph back out of Neo4j."""

from typing import TYPE_CHECKING, Any

import numpy as np

from graphnlp.arrays import Array, offsets_of
from graphnlp.errors import StoreError
from graphnlp.graph.phrase_graph import (
    PhraseGraph,
    comment_sections,
    step_sections,
    texts_sections,
)
from graphnlp.graph.walking import WORD_BITS
from graphnlp.stores.neo4j.walking import rows_like
from graphnlp.text.texts import Texts

if TYPE_CHECKING:
    from graphnlp.stores.neo4j.remote import RemoteGraph

_NODES, _COMMENTS, _WORDS = 50_000, 5_000, 500
"""How many of each are asked for at a time."""


def download(graph: "RemoteGraph") -> PhraseGraph:
    sections = {**graph.sections, **_nodes(graph), **_comments(graph), **_occurrences(graph)}
    return PhraseGraph.of(sections)


def _nodes(graph: "RemoteGraph") -> dict[str, Array]:
    first, size, words = graph.version.first, graph.header.nodes, len(graph.word_nodes)
    found: list[Any] = []
    for start in range(first + 1, first + size, _NODES):
        found += sorted(graph.ask("read/nodes", first=start, stop=start + _NODES)["nodes"])
    names = [""] * size
    for node, name, *_ in found:
        names[node - first] = name
    stepped = [row for row in found if row[0] - first >= words and row[4] is not None]
    if len(stepped) != size - words:
        raise StoreError("The graph is damaged: it lacks some nodes. Train again with --replace.")
    suffixes = [0] * words + [(row[5] or first) - first for row in stepped]
    tables = {"weights": [row[2] for row in stepped], "counts": [row[3] for row in stepped]}
    return {
        **{
            name: np.concatenate([graph.sections[name], rows_like(graph.sections[name], rows)])
            for name, rows in tables.items()
        },
        "suffixes": np.array(suffixes, np.int32),
        **step_sections(np.array([row[4] for row in stepped], np.int64) - (first << WORD_BITS)),
        **texts_sections("names", Texts.of(names)),
    }


def _comments(graph: "RemoteGraph") -> dict[str, Array]:
    rows = [
        row
        for page in _pages(len(graph.comment_labels), _COMMENTS)
        for row in graph.comment_rows(page)
    ]
    return comment_sections(
        {name: Texts.of([row[name] for row in rows]) for name in rows[0]} if rows else {}
    )


def _occurrences(graph: "RemoteGraph") -> dict[str, Array]:
    pages = _pages(graph.word_nodes.words, _WORDS)
    holders = [comments for page in pages for comments in graph.overlap(page)]
    sizes = np.array(list(map(len, holders)))
    return {"occurrences": np.concatenate(holders), "offsets/occurrences": offsets_of(sizes)}


def _pages(size: int, page: int) -> list[Array]:
    return [np.arange(start, min(start + page, size)) for start in range(0, size, page)]
