"""A named graph in a Neo4j database.

A new version is loaded beside the old one, in many transactions that no reader looks at. One last
transaction points the graph's node at it, and the old version is swept away afterwards.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

import numpy as np

from graphnlp.errors import MissingGraphError, StoreError
from graphnlp.graph.header import FORMAT, check_format
from graphnlp.graph.lessons import Lesson, lessons_to_json
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import WORD_SECTIONS, Sections, Snapshot, text_section
from graphnlp.progress import Progress, unseen
from graphnlp.stores.neo4j.database import Database, cypher
from graphnlp.stores.neo4j.loading import Loader
from graphnlp.stores.neo4j.remote import RemoteGraph
from graphnlp.stores.neo4j.version import Version
from graphnlp.stores.store import Store

T = TypeVar("T")

_ATTEMPTS = 20
_SWEPT_AT_ONCE = 4_000


class _ReplacedError(StoreError):
    """The version that was being read is no longer the graph's."""


class Neo4jStore(Store):
    def __init__(self, address: str, name: str) -> None:
        self.database, self.name = Database(address), name
        self._graph: RemoteGraph | None = None
        self._heard: list[str] = []  # the revision that the latest answer came with
        self._writer = threading.Lock()
        self._transaction: Any = None
        self._has_schema = False

    def __str__(self) -> str:
        return f"{self.database.address} named '{self.name}'"

    def close(self) -> None:
        self.database.close()

    def snapshot(self) -> RemoteGraph:
        return self._retrying(self._current)

    def read(self, reader: Callable[[Snapshot], T]) -> T:
        """Every answer names the graph's revision, so an unchanged graph needs no query of its own."""
        graph, heard = self._graph, self._heard
        with suppress(_ReplacedError):
            if graph:
                result = reader(graph)
                latest = self._heard[0] if self._heard is not heard else self._current().revision
                if latest == graph.revision:
                    return result
        return self._retrying(lambda: reader(self._current()))

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._writer:
            if not self._has_schema:
                self.database.create_schema()
                self._has_schema = True
            with self.database.transaction() as self._transaction:
                self._commit_later("write/lock")
                yield

    def write(self, graph: PhraseGraph, progress: Progress = unseen) -> None:
        old = self._versions()
        new = self._claim()
        self._load(Loader(graph, new), progress)
        properties = {
            **asdict(new),
            "format": FORMAT,
            "labels": graph.header.labels,
            "lessons": lessons_to_json(graph.lessons),
        }
        self._commit_later("write/switch", first=new.first, properties=properties)
        self._commit_and_sweep(old, progress)

    def write_lessons(self, lessons: list[Lesson]) -> None:
        self._commit_later("write/lessons", lessons=lessons_to_json(lessons))

    def remove(self) -> None:
        with self.locked():
            if not (versions := self._versions()):
                raise self._missing()
            self._commit_later("write/unlink")
            self._commit_and_sweep(versions, unseen)

    def _current(self) -> RemoteGraph:
        graph = self._graph
        found = self.database.read(
            "read/revision", graph=self.name, known=graph.revision if graph else ""
        )
        if not found:
            raise self._missing()
        record = found[0]
        if graph and record["revision"] == graph.revision:
            return graph
        check_format(record["format"], f"The graph at {self}")
        version = Version(record["slot"], record["version"])
        ask = partial(self._ask, version)
        stored = graph.sections if graph and graph.version == version else self._sections(version)
        sections = {**stored, "lessons": text_section(record["lessons"])}
        graph = self._graph = RemoteGraph(sections, version, record["revision"], ask)
        return graph

    def _sections(self, version: Version) -> Sections:
        found = self._ask(version, "read/sections", **version.ids)["sections"]
        if {section["name"] for section in found} != {*WORD_SECTIONS, "weights", "counts"}:
            raise StoreError(f"The graph at {self} is damaged. Train again with --replace.")
        return {
            section["name"]: np.frombuffer(section["data"], section["dtype"]).reshape(
                section["shape"]
            )
            for section in found
        }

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
        self._heard = [record["revision"]]
        return record

    def _retrying(self, attempt: Callable[[], T]) -> T:
        for _ in range(_ATTEMPTS):
            with suppress(_ReplacedError):
                return attempt()
        raise StoreError(
            f"The graph at {self} keeps changing. Try again when its writers are done."
        )

    def _commit_later(self, query: str, /, **parameters: Any) -> None:
        """Run a query in the transaction that holds the lock."""
        self._transaction.run(cypher(query), graph=self.name, **parameters).consume()

    def _versions(self) -> list[Version]:
        return [
            Version(*record) for record in self.database.write("write/versions", graph=self.name)
        ]

    def _claim(self) -> Version:
        for _ in range(1_000):
            version = Version.random()
            if self.database.write("write/claim", graph=self.name, **asdict(version))[0]["claimed"]:
                return version
        raise StoreError(f"{self.database.address} holds too many graphs. Remove some.")

    def _load(self, loader: Loader, progress: Progress) -> None:
        done, total = 0, loader.rows
        for stage in loader.stages():
            for query, rows, parameters in stage:
                progress("Writing to Neo4j", done, total)
                self.database.write(query, **parameters)
                done += rows

    def _commit_and_sweep(self, versions: list[Version], progress: Progress) -> None:
        self._transaction.commit()
        for version in versions:
            progress("Deleting the old version", 0, None)
            sweep = partial(self.database.write, "write/sweep", most=_SWEPT_AT_ONCE)
            while any(record["deleted"] for record in sweep(**asdict(version), **version.ids)):
                pass

    def _missing(self) -> MissingGraphError:
        return MissingGraphError(
            f"There is no graph at {self}. Make one with `graphnlp train`, or pick another with --name."
        )
