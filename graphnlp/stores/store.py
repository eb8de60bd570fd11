"""What every store does."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import MissingGraphError
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot

Location = str | os.PathLike[str]


class Store(ABC):
    answers_at_once = True
    """Whether reading waits on no network."""

    @property
    def borrows(self) -> bool:
        """Whether it has no graph of its own yet, and reads another's."""
        return False

    @property
    def files(self) -> list[Path]:
        """Those that no output may replace."""
        return []

    @abstractmethod
    def __str__(self) -> str:
        """The place, as a message names it."""

    @abstractmethod
    def snapshot(self) -> Snapshot:
        """The current revision: the same object until the graph changes."""

    @abstractmethod
    def locked(self) -> AbstractContextManager[None]:
        """Keep other writers waiting, for one write. Readers see it whole or not at all."""

    @abstractmethod
    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        """Replace the graph. The store must be locked."""

    def write_lessons(self, lessons: list[Lesson]) -> None:
        """Replace the graph's lessons. The store must be locked."""
        self.write(PhraseGraph.whole(self.snapshot()).with_lessons(lessons))

    @abstractmethod
    def remove(self) -> None:
        """Delete the graph, and nothing else."""

    def purge(self, progress: Progress = unseen) -> None:  # noqa: B027
        """Clear deleted comments off the disk, as far as the store can. It must not be locked."""

    def remains(self) -> str | None:
        """Where deleted comments outlast `purge`, in words for the user."""
        return None

    def close(self) -> None:  # noqa: B027
        """Let go of any connection."""

    def existing(self) -> Snapshot | None:
        try:
            return self.snapshot()
        except MissingGraphError:
            return None

    def read[T](self, reader: Callable[[Snapshot], T]) -> T:
        """What `reader` makes of the current revision. It may be called again if that changes."""
        return reader(self.snapshot())
