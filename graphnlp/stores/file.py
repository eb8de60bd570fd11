"""The default store: one memory-mapped file, replaced atomically."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphnlp.atomic import PARTIAL, replacing
from graphnlp.errors import MissingGraphError, StoreError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.progress import Progress, unseen
from graphnlp.stores.file_format import MAGIC, MappedSections, write_sections
from graphnlp.stores.store import Location, Store


class FileStore(Store):
    def __init__(self, location: Location) -> None:
        self._name = os.fspath(location)
        self.path = Path(location).expanduser().resolve()
        self._opened: tuple[tuple[int, ...], PhraseGraph] | None = None

    def __str__(self) -> str:
        return self._name

    def snapshot(self) -> PhraseGraph:
        try:
            if self._opened is None or self._opened[0] != _identity(self.path.stat()):
                with self.path.open("rb") as file:
                    graph = PhraseGraph(MappedSections(file, self._name))
                    self._opened = _identity(os.fstat(file.fileno())), graph
        except FileNotFoundError:
            raise MissingGraphError(
                f"There is no graph at {self}. Make one with `graphnlp train FILE`, "
                "or name another with --graph."
            ) from None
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
            # Under the lock, a partial file can only be one that a killed writer left.
            for partial in self.path.parent.glob(f".{glob.escape(self.path.name)}.*{PARTIAL}"):
                if "." not in partial.stem.removeprefix(f".{self.path.name}."):
                    partial.unlink(missing_ok=True)
            yield
        finally:
            lock.release()

    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        with self._writing():
            self._refuse_other_files()
            with replacing(self.path) as file:
                write_sections(file, graph.sections)

    def remove(self) -> None:
        with self.locked(), self._writing():
            self.snapshot()
            self.path.unlink()

    def _refuse_other_files(self) -> None:
        if self.path.exists():
            with self.path.open("rb") as file:
                if not MAGIC.startswith(file.read(len(MAGIC))):
                    raise StoreError(
                        f"{self} is not a graph file, so it will not be replaced. "
                        "Choose another path, or delete it first."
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
