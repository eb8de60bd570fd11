"""The store at a location: a file's path, or a Neo4j address."""

import os
import re

from graphnlp._plumbing.progress import Progress
from graphnlp._plumbing.resources import DEFAULT_GRAPH, STARTER
from graphnlp.errors import InputError
from graphnlp.stores.file import FileStore
from graphnlp.stores.starter import StarterStore
from graphnlp.stores.store import Location, Store

DEFAULT_NAME = "default"


def is_address(location: Location) -> bool:
    return isinstance(location, str) and re.match(r"[\w+]{2,}://", location) is not None


def store_at(location: Location | None = None, name: str | None = None) -> Store:
    """`name` picks one of the graphs in a database. A file holds only one."""
    location = location or os.environ.get("GRAPHNLP_GRAPH") or DEFAULT_GRAPH
    if not is_address(location):
        if name not in (None, DEFAULT_NAME):
            raise InputError(
                f"--name picks a graph in Neo4j, and the file {location} holds only one. "
                "Give --graph another file's name, or Neo4j's address."
            )
        return StarterStore() if location == STARTER else FileStore(location)
    from graphnlp.stores.neo4j.store import Neo4jStore

    return Neo4jStore(str(location), name or DEFAULT_NAME)


def purge_local_server(progress: Progress) -> None:
    """Start it if need be, and clear all that was deleted off its disk."""
    from graphnlp.stores.neo4j.purging import purge

    purge(progress)
