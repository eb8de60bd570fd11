"""The default store: one file, replaced atomically."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from graphnlp._plumbing.atomic import remove_partials, replacing, when_free
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import MissingGraphError, StoreError
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.stores.file_format import MAGIC, FileSections, write_sections
from graphnlp.stores.store import Location, Store


class FileStore(Store):
    def __init__(self, location: Location) -> None:
        self._name = os.fspath(location)
        self.path = Path(location).expanduser().resolve()
        self._opened: tuple[tuple[int, ...], PhraseGraph] | None = None

    def __str__(self) -> str:
        return self._name

    def __reduce__(self) -> tuple[Any, ...]:
        return FileStore, (str(self.path),)

    @property
    def files(self) -> list[Path]:
        return [self.path]

    def snapshot(self) -> PhraseGraph:
        try:
            if self._opened is None or self._opened[0] != _identity(self.path.stat()):
                with when_free(lambda: self.path.open("rb")) as file:
                    graph = PhraseGraph(FileSections(file, self._name))
                    self._opened = _identity(os.fstat(file.fileno())), graph
        except FileNotFoundError:
            raise self._missing() from None
        except OSError as error:
            raise StoreError(f"Cannot read {self}: {error.strerror}. Check the path.") from error
        return self._opened[1]

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        if not self.path.parent.is_dir():
            raise StoreError(f"Cannot write {self}: its folder does not exist. Create it first.")
        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), mode=0o600)
        with self._writing():
            lock.acquire()
        try:
            with self._writing():
                remove_partials(self.path)
            yield
        finally:
            lock.release()

    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        with self._writing():
            self._refuse_other_files()
            with replacing(self.path) as file:
                write_sections(file, graph.sections)

    def write_lessons(self, lessons: list[Lesson]) -> None:
        super().write_lessons(lessons)
        self.snapshot().lessons = list(lessons)  # which spares reading them back

    def remove(self) -> None:
        with self.locked(), self._writing():
            if not self.path.exists():
                raise self._missing()
            self._refuse_other_files()
            when_free(self.path.unlink)

    def _missing(self) -> MissingGraphError:
        return MissingGraphError(
            f"There is no graph at {self}. Give --graph starter to use the one that comes with "
            "graphnlp, or make your own with `graphnlp train FILE`."
        )

    def _refuse_other_files(self) -> None:
        if self.path.exists():
            with self.path.open("rb") as file:
                if not MAGIC.startswith(file.read(len(MAGIC))):
                    raise StoreError(
                        f"{self} is not a graph file, so it is left alone. "
                        "Choose another path, or delete it yourself."
                    )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"Cannot write {self}: {error.strerror}. "
                "Check that its folder has room and that you may write there."
            ) from error


def _identity(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_mtime_ns, status.st_size
