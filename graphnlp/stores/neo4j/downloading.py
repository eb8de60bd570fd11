"""Reading a whole graph back out of Neo4j."""

from collections.abc import Callable
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints, offsets_of
from graphnlp.errors import StoreError
from graphnlp.graph.phrase_graph import comment_sections, step_sections, texts_sections
from graphnlp.graph.snapshot import Sections, Snapshot
from graphnlp.graph.walking import WORD_BITS
from graphnlp.stores.neo4j.walking import rows_like
from graphnlp.text.texts import Texts

_NODES, _COMMENTS, _WORDS = 50_000, 5_000, 500
"""How many of each are asked for at a time."""


def download(
    graph: Snapshot, first: int, ask: Callable[..., Any], comment_rows: Callable[[Ints], list[Any]]
) -> Sections:
    """The sections that `graph` has fetched already, and all the others."""
    pages = _pages(len(graph.comment_labels), _COMMENTS)
    comments = _comments([row for page in pages for row in comment_rows(page)])
    return {**graph.sections, **_nodes(graph, first, ask), **comments, **_occurrences(graph)}


def _nodes(graph: Snapshot, first: int, ask: Callable[..., Any]) -> dict[str, Array]:
    size, words = graph.header.nodes, len(graph.word_nodes)
    found: list[Any] = []
    for start in range(first + 1, first + size, _NODES):
        found += sorted(ask("read/nodes", first=start, stop=start + _NODES)["nodes"])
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


def _comments(rows: list[Any]) -> dict[str, Array]:
    return comment_sections(
        {name: Texts.of([row[name] for row in rows]) for name in rows[0]} if rows else {}
    )


def _occurrences(graph: Snapshot) -> dict[str, Array]:
    pages = _pages(graph.word_nodes.words, _WORDS)
    postings = [comments for page in pages for comments in graph.overlap(page)]
    sizes = np.array(list(map(len, postings)))
    return {"occurrences": np.concatenate(postings), "offsets/occurrences": offsets_of(sizes)}


def _pages(size: int, page: int) -> list[Array]:
    return [np.arange(start, min(start + page, size)) for start in range(0, size, page)]
