"""A graph that has not been saved."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import MissingGraphError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.stores.store import Store


class MemoryStore(Store):
    def __init__(self, graph: PhraseGraph | None = None) -> None:
        self._graph = graph
        self._lock = threading.Lock()

    def __str__(self) -> str:
        return "memory"

    def snapshot(self) -> PhraseGraph:
        if self._graph is None:
            raise MissingGraphError("There is no graph in memory. Train one first.")
        return self._graph

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._lock:
            yield

    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        self._graph = graph

    def remove(self) -> None:
        self._graph = None
