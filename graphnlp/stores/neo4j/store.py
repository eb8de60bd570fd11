"""A named graph in a Neo4j database.

A new version is loaded beside the old one, in many transactions that no reader looks at. One last
transaction points the graph's node at it, and the old version is swept away afterwards.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp._plumbing.threads import streamed
from graphnlp.errors import GraphNLPError, MissingGraphError, StoreError
from graphnlp.graph.header import FORMAT, check_format
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.taught_classes import header_for
from graphnlp.stores.local_server.server import is_local_server
from graphnlp.stores.neo4j.database import Database, Lock
from graphnlp.stores.neo4j.format_1 import Format1Graph
from graphnlp.stores.neo4j.lessons import changed_notes
from graphnlp.stores.neo4j.purging import purge
from graphnlp.stores.neo4j.remote import RemoteGraph
from graphnlp.stores.neo4j.sections import FOR_WALKING, REQUIRED, RemoteSections
from graphnlp.stores.neo4j.sweeping import sweep, sweep_other_names, unused_versions
from graphnlp.stores.neo4j.uploading import Uploader, Write
from graphnlp.stores.neo4j.version import Version
from graphnlp.stores.store import Store

_ATTEMPTS = 20
_WRITERS = 3


class _ReplacedError(StoreError):
    """The version that was being read is no longer the graph's."""

    def __init__(self) -> None:
        super().__init__("The graph was replaced while it was being read. Try again.")


class Neo4jStore(Store):
    answers_at_once = False
    _lock: Lock

    def __init__(self, address: str, name: str) -> None:
        self.database, self.name = Database(address), name
        self._graph: RemoteGraph | None = None
        self._last_revision: list[str] = []  # the revision that the latest answer came with
        self._format_1: dict[str, PhraseGraph] = {}  # by revision, where it cannot be upgraded
        self._writer = threading.Lock()
        self._writing_thread: int | None = None
        self._has_schema = False

    def __str__(self) -> str:
        return f"{self.database.address} named '{self.name}'"

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the login, which the other process finds for itself."""
        return Neo4jStore, (self.database.address, self.name)

    def close(self) -> None:
        self.database.close()

    def snapshot(self) -> Snapshot:
        return self._retrying(self._current)

    def read[T](self, reader: Callable[[Snapshot], T]) -> T:
        """Every answer names the graph's revision, so checking for a change costs no query."""
        graph, last_revision = self._graph, self._last_revision
        with suppress(_ReplacedError):
            if graph:
                result = reader(graph)
                if (
                    self._last_revision[0] == graph.revision
                    if self._last_revision is not last_revision
                    else self._current() is graph
                ):
                    return result
        return self._retrying(lambda: reader(self._current()))

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._writer:
            if not self._has_schema:
                self.database.ensure_schema()
                self._has_schema = True
            with self.database.lock(self.name) as self._lock:
                sweep(self.database, unused_versions(self._lock))
                self._writing_thread = threading.get_ident()
                try:
                    yield
                finally:
                    self._writing_thread = None

    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        version = self._claim()
        try:
            self._load(Uploader(graph, version), progress)
        except BaseException:
            with suppress(StoreError):  # with the server gone, it is left to the next writer
                sweep(self.database, [version], progress)
            raise
        properties = {
            **asdict(version),
            "format": FORMAT,
            "labels": graph.header.labels,
            "lessons": str(graph.sections["lessons"].data, "utf-8"),
        }
        self._note_lessons(graph, version, [], graph.lessons)
        self._lock.run("write/switch", first=version.first, properties=properties)
        self._commit_and_sweep(progress)

    def write_lessons(self, lessons: list[Lesson]) -> None:
        graph = self.snapshot()
        if not isinstance(graph, RemoteGraph) or header_for(graph.header, lessons) != graph.header:
            super().write_lessons(lessons)
            return
        self._note_lessons(graph, graph.version, graph.lessons, lessons)
        self._lock.run("write/lessons", lessons=graph.lessons_json(lessons))
        self._lock.commit()

    def remove(self) -> None:
        with self.locked():
            if not self._lock.run("read/revision", known=""):
                raise self._missing()
            self._lock.run("write/unlink")
            self._commit_and_sweep(unseen)

    def purge(self, progress: Progress = unseen) -> None:
        try:
            if is_local_server(self.database.address):
                purge(progress)
        except GraphNLPError as error:
            raise StoreError(
                f"It is deleted, but its bytes are still on the server's disk. {error} "
                "Then run `graphnlp neo4j purge`."
            ) from error

    def remains(self) -> str | None:
        if is_local_server(self.database.address):
            return None
        return (
            f"No query finds it now, but its bytes remain on the disk of {self.database.address}: "
            "in the transaction logs until they are pruned, in the store and index files until "
            "that space is used again, and in any query log, dump or backup. To be rid of them, "
            "ask the administrator to copy what is left to a new database, and delete all those."
        )

    def _current(self) -> Snapshot:
        graph = self._graph
        found = self.database.read(
            "read/revision", graph=self.name, known=graph.revision if graph else ""
        )
        if not found:
            raise self._missing()
        record = found[0]
        if graph and record["revision"] == graph.revision:
            return graph
        if old := self._format_1.get(record["revision"]):
            return old
        check_format(record["format"], f"The graph at {self}")
        version = Version(record["slot"], record["version"])
        ask = partial(self._ask, version)
        stored = (
            graph.stored if graph and graph.version == version else RemoteSections(version, ask)
        )
        is_format_1 = record["format"] == 1
        if (REQUIRED if is_format_1 else REQUIRED | FOR_WALKING) - set(stored):
            raise StoreError(f"The graph at {self} is damaged. Train again with --replace.")
        found_graph = stored, record["lessons"], version, record["revision"], ask
        if is_format_1:
            return self._upgraded(Format1Graph(*found_graph))
        self._graph = graph = RemoteGraph(*found_graph)
        return graph

    def _upgraded(self, old: Format1Graph) -> Snapshot:
        """Stored anew in format 2. A writer, or a login that may not write, has it in memory."""
        whole = PhraseGraph.whole(old)
        if self._writing_thread != threading.get_ident():
            with suppress(StoreError):
                with self.locked():
                    now = self._lock.run("read/revision", known=old.revision)
                    if [record["revision"] for record in now] == [old.revision]:
                        self.write(whole)
                return self._current()
        self._format_1 = {old.revision: whole}
        return whole

    def _note_lessons(
        self, graph: Snapshot, version: Version, old: list[Lesson], new: list[Lesson]
    ) -> None:
        if changes := changed_notes(graph, old, new):
            self._lock.run("write/notes", first=version.first, changes=changes)

    def _ask(self, version: Version, query: str, /, **parameters: Any) -> Any:
        try:
            (record,) = self.database.read(query, graph=self.name, **parameters)
        except StoreError:
            # Reading a node as it is swept away is an error on the server.
            found = self.database.read("read/revision", graph=self.name, known="")
            if found and found[0]["version"] == version.version:
                raise
            raise _ReplacedError from None
        if record["version"] != version.version:
            raise _ReplacedError
        self._last_revision = [record["revision"]]
        return record

    def _retrying[T](self, attempt: Callable[[], T]) -> T:
        for _ in range(_ATTEMPTS):
            with suppress(_ReplacedError):
                return attempt()
        raise StoreError(
            f"The graph at {self} keeps changing. Try again when its writers are done."
        )

    def _claim(self) -> Version:
        for _ in range(1_000):
            version = Version.random()
            if self.database.write("write/claim", graph=self.name, **asdict(version))[0]["claimed"]:
                return version
        raise StoreError(f"{self.database.address} holds too many graphs. Remove some.")

    def _load(self, loader: Uploader, progress: Progress) -> None:
        def send(write: Write) -> int:
            self.database.write(write.query, **write.parameters)
            return write.rows

        done, total = 0, loader.rows
        for stage in loader.stages():
            progress("Writing to Neo4j", done, total)
            for rows in streamed(send, stage, _WRITERS):
                done += rows
                progress("Writing to Neo4j", done, total)

    def _commit_and_sweep(self, progress: Progress) -> None:
        replaced = unused_versions(self._lock)
        self._lock.commit()
        sweep(self.database, replaced, progress)
        sweep_other_names(self.database, progress)

    def _missing(self) -> MissingGraphError:
        return MissingGraphError(
            f"There is no graph at {self}. "
            "Make one with `graphnlp train`, or pick another with --name."
        )
