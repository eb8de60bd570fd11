"""Ridding the local server's disk of everything that has been deleted.

Neo4j leaves deleted values in its store files, indexes and transaction logs, and Community has no
tool that clears them. So all that is not deleted is copied to a new database, which takes the old
one's place.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import Any

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import StoreError
from graphnlp.stores.local_server.server import LocalServer
from graphnlp.stores.neo4j.database import Database, login_for

_STAGE = "Clearing the server's disk"
_AT_ONCE = 5_000
_PATIENCE_SECONDS = 120


def purge(progress: Progress = unseen) -> None:
    """The server is away meanwhile. After any failure it comes back with its data as it was."""
    progress(_STAGE, 0, None)
    server = LocalServer()
    address = server.up().uri
    login = login_for(address)
    with closing(Database(address, login)) as database:
        _wait_for_others(database)
    with (
        server.replacing_database() as (old, new),
        closing(Database(old, login)) as source,
        closing(Database(new, login)) as target,
    ):
        _copy_data(source, target, progress)
        _copy_schema(source, target)
        _catch_up(source, target)
        if _number(target, "purge/size") != _number(source, "purge/size"):
            raise StoreError("The database's copy is incomplete, so the original is kept.")


def _wait_for_others(database: Database) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _number(database, "purge/busy"):
        if time.monotonic() > deadline:
            raise StoreError("Another program has a transaction open in Neo4j. Let it finish.")
        time.sleep(0.1)


def _copy_data(source: Database, target: Database, progress: Progress) -> None:
    ids: dict[str, str] = {}  # nothing else writes to either database, so its ids hold
    done, total = 0, _number(source, "purge/size")
    for rows in _batches(source, "purge/nodes"):
        ids.update(target.write("purge/create_nodes", rows=rows)[0]["ids"])
        progress(_STAGE, done := done + len(rows), total)
    for rows in _batches(source, "purge/edges"):
        edges = [(ids[start], ids[end], *rest) for start, end, *rest in rows]
        target.write("purge/create_edges", rows=edges)
        progress(_STAGE, done := done + len(rows), total)


def _copy_schema(source: Database, target: Database) -> None:
    for _, drop in target.read("purge/indexes"):  # those that a new database starts with
        target.execute(drop)
    for create, *_ in source.read("purge/constraints") + source.read("purge/indexes"):
        target.execute(create)
    target.read("purge/await_indexes")


def _catch_up(source: Database, target: Database) -> None:
    """A client that has seen the old database waits for a transaction of at least that number."""
    with ThreadPoolExecutor(1) as pool:
        while True:
            waiting = pool.submit(target.has_reached, source)
            while not waiting.done():
                list(target.stream("purge/count_up"))
            if waiting.result():
                return


def _batches(database: Database, query: str) -> Iterator[list[list[Any]]]:
    rows = map(list, database.stream(query))
    while batch := list(islice(rows, _AT_ONCE)):
        yield batch


def _number(database: Database, query: str) -> int:
    return int(database.read(query)[0][0])
