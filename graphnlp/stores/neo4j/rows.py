"""A node's row of every table, packed as bytes, so that a step costs the server one property.

The edge to a phrase carries the phrase's row, and those of the cues that can match only where it
does: the phrase beside a mark, or under a question. The cues of a single word come with the words.
"""

from collections.abc import Iterable

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Sections
from graphnlp.graph.walking import WORD_BITS, parts_of

TABLES = ("weights", "counts")
"""The sections that have a row for each node. A graph may lack any that format 1 lacked."""


def tables_of(sections: Sections) -> dict[str, Array]:
    return {name: sections[name] for name in TABLES if name in sections}


def row_type(sections: Sections) -> np.dtype[np.void]:
    tables = [(name, table.dtype, table.shape[1:]) for name, table in tables_of(sections).items()]
    return np.dtype([("step", "<i8"), ("node", "<i4"), *tables])


def rows_of(graph: PhraseGraph, nodes: Ints) -> Array:
    """For nodes that a step leads to."""
    rows = np.empty(len(nodes), row_type(graph.sections))
    rows["step"], rows["node"] = graph.steps[nodes - len(graph.word_nodes)], nodes
    for name, table in tables_of(graph.sections).items():
        rows[name] = table[nodes]
    return rows


def unpacked(packed: Iterable[bytes], dtype: np.dtype[np.void]) -> Array:
    return np.frombuffer(b"".join(packed), dtype)


def carriers_of(graph: PhraseGraph) -> Ints:
    """For each node that a step leads to, the phrase whose edge carries its row, or else 0."""
    first = len(graph.word_nodes)
    parents, words = parts_of(graph.steps)
    carries = np.diff(graph.names.offsets) > 0
    carries[:first] = False
    previous_words = np.r_[np.zeros(first, np.int64), words][parents]
    edges = Interner(graph.sections["steps"], graph.sections["slots"])
    last_pairs = edges.find(previous_words << WORD_BITS | words, first=first)
    choices = [np.arange(first, len(carries)), parents, last_pairs]
    return np.select([carries[nodes] for nodes in choices], choices)
