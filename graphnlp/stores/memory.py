"""A graph that has not been saved."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import MissingGraphError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Sections
from graphnlp.stores.store import Store


class MemoryStore(Store):
    def __init__(self, graph: PhraseGraph | None = None) -> None:
        self._graph = graph
        self._lock = threading.Lock()

    def __str__(self) -> str:
        return "memory"

    def __reduce__(self) -> tuple[Any, ...]:
        return _holding, (dict(self.snapshot().sections),)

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


def _holding(sections: Sections) -> MemoryStore:
    """joblib may have turned the arrays into memory maps."""
    return MemoryStore(PhraseGraph.of({name: np.asarray(each) for name, each in sections.items()}))
