"""The graphs in fixtures/, as each format stored them. A test module names its own as `FIXTURE`."""

import json
import lzma
from datetime import datetime
from pathlib import Path

import pytest

from graphnlp.stores.locations import store_at
from tests.graphs import query

RESTORE = """
UNWIND $nodes AS row
CREATE (node:$(row[0])) SET node = row[1]
WITH collect(node) AS nodes
UNWIND $edges AS row
WITH row, nodes[row[0]] AS start, nodes[row[2]] AS end
CREATE (start)-[edge:$(row[1])]->(end) SET edge = row[3]
"""


def unpacked(name):
    return lzma.decompress((Path(__file__).parent / "fixtures" / f"{name}.xz").read_bytes())


def revived(value):
    if "bytes" in value:
        return bytes.fromhex(value["bytes"])
    return datetime.fromisoformat(value["time"]) if "time" in value else value


@pytest.fixture
def stored_file(request, tmp_path):
    name = f"{request.module.FIXTURE}.graph"
    (tmp_path / name).write_bytes(unpacked(name))
    return tmp_path / name


@pytest.fixture(params=["file", "neo4j"])
def stored(request, stored_file):
    """The place of the graph, in each store."""
    if request.param == "file":
        yield stored_file, None
        return
    address, name = request.getfixturevalue("neo4j"), request.module.FIXTURE
    store = store_at(address, name)
    store.database.ensure_schema()
    query(address, RESTORE, **json.loads(unpacked(f"{name}.neo4j.json"), object_hook=revived))
    yield address, name
    store.remove()
