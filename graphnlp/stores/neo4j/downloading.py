"""Reading a whole graph back out of Neo4j."""

from collections.abc import Callable
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints, offsets_of
from graphnlp.errors import StoreError
from graphnlp.graph.phrase_graph import comment_sections, step_sections, texts_sections
from graphnlp.graph.snapshot import Sections, Snapshot
from graphnlp.stores.neo4j.rows import row_type, tables_of, unpacked
from graphnlp.stores.neo4j.sections import FOR_WALKING
from graphnlp.text.texts import Texts

_NODES, _COMMENTS, _WORDS = 50_000, 5_000, 500
"""How many of each are asked for at a time."""


def download(
    graph: Snapshot, nodes: Sections, comment_rows: Callable[[Ints], list[Any]]
) -> Sections:
    """The sections that `graph` has fetched already, those of its `nodes`, and all the others."""
    pages = _pages(len(graph.comment_labels), _COMMENTS)
    comments = _comments([row for page in pages for row in comment_rows(page)])
    fetched = {name: graph.sections[name] for name in graph.sections if name not in FOR_WALKING}
    return {**fetched, **nodes, **comments, **_occurrences(graph)}


def node_sections(graph: Snapshot, first: int, ask: Callable[..., Any]) -> Sections:
    stored, size, words = graph.sections, graph.header.nodes, len(graph.word_nodes)
    found = nodes_found("read/nodes", graph, first, ask)
    carried = unpacked((rows for *_, rows in found if rows), row_type(stored))
    stepped = np.concatenate([stored["cue_nodes"], carried["node"]])
    order = np.argsort(stepped)
    check_whole(graph, len(stepped))
    tables = {
        name: np.concatenate([table, carried[name]])[np.r_[:words, words + order]]
        for name, table in tables_of(stored).items()
    }
    steps = np.concatenate([stored["cue_steps"][1:], carried["step"]])[order]
    return {**tables, **step_sections(steps), **phrase_sections(found, first, size)}


def nodes_found(query: str, graph: Snapshot, first: int, ask: Callable[..., Any]) -> list[Any]:
    """Each starts with its id, its name and its suffix's id."""
    starts = range(first + 1, first + graph.header.nodes, _NODES)
    return [node for at in starts for node in ask(query, first=at, stop=at + _NODES)["nodes"]]


def check_whole(graph: Snapshot, steps: int) -> None:
    if steps != graph.header.nodes - len(graph.word_nodes):
        raise StoreError("The graph is damaged: it lacks some nodes. Train again with --replace.")


def phrase_sections(found: list[Any], first: int, size: int) -> dict[str, Array]:
    names, suffixes = [""] * size, [0] * size
    for node, name, suffix, *_ in found:
        names[node - first], suffixes[node - first] = name, (suffix or first) - first
    return {"suffixes": np.array(suffixes, np.int32), **texts_sections("names", Texts.of(names))}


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
