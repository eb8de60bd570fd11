"""Questions about all of a graph's phrases, answered in arrays or in Cypher."""

from typing import TYPE_CHECKING, cast

import numpy as np

from graphnlp.arrays import Bools, Ints
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot

if TYPE_CHECKING:
    from graphnlp.stores.neo4j.remote import RemoteGraph


def common_phrases(graph: Snapshot, least: int) -> list[str]:
    """The phrases that at least this many training comments hold, in no order."""
    if isinstance(graph, PhraseGraph):
        names, common = graph.names, _is_phrase(graph) & (graph.counts.sum(axis=1) >= least)
        return [names[node] for node in np.flatnonzero(common).tolist()]
    remote = cast("RemoteGraph", graph)
    return list(remote.ask("read/common_phrases", least=least, **remote.version.ids)["names"])


def count_profiles(graph: Snapshot) -> tuple[Ints, Ints]:
    """Rows of counts by label, and how many phrases each row stands for."""
    if isinstance(graph, PhraseGraph):
        counts = graph.counts[_is_phrase(graph), :-1]
        return counts, np.ones(len(counts), np.int64)
    remote, labels = cast("RemoteGraph", graph), len(graph.header.labels)
    found = remote.ask("read/count_profiles", labels=labels, **remote.version.ids)
    return np.array(found["profiles"], np.int64).reshape(-1, labels), np.array(found["sizes"])


def _is_phrase(graph: PhraseGraph) -> Bools:
    return np.greater(np.diff(graph.names.offsets), 0)
