"""A place with no graph yet, which reads another until its first write."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.stores.store import Store


class BorrowingStore(Store):
    """The first lesson makes a copy of the `lender`'s graph, which is itself never written to."""

    def __init__(self, own: Store, lender: Store) -> None:
        self._own, self._lender = own, lender
        self.answers_at_once = own.answers_at_once and lender.answers_at_once

    def __str__(self) -> str:
        return str(self._own)

    @property
    def borrows(self) -> bool:
        return self._own.existing() is None

    @property
    def files(self) -> list[Path]:
        return self._own.files + self._lender.files

    def snapshot(self) -> Snapshot:
        return self._own.existing() or self._lender.snapshot()

    def read[T](self, reader: Callable[[Snapshot], T]) -> T:
        return (self._lender if self.borrows else self._own).read(reader)

    def locked(self) -> AbstractContextManager[None]:
        return self._own.locked()

    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        self._own.write(graph, progress)

    def remove(self) -> None:
        self._own.remove()

    def close(self) -> None:
        self._own.close()
        self._lender.close()
