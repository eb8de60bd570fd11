"""What becomes of a graph that release 0.1 left in Neo4j."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import graphnlp
from graphnlp.stores.locations import store_at
from graphnlp.stores.neo4j.store import Neo4jStore
from tests.graphs import claims, differing, leftovers, nodes_of, opened, query
from tests.stored import RESTORE, revived, unpacked


@pytest.fixture
def old(neo4j):
    store = store_at(neo4j, "format-1")
    store.database.ensure_schema()
    query(neo4j, RESTORE, **json.loads(unpacked("format-1.neo4j.json"), object_hook=revived))
    yield neo4j, "format-1"
    store.remove()


@pytest.fixture
def same(tmp_path):
    (tmp_path / "same.graph").write_bytes(unpacked("format-1.graph"))
    return graphnlp.open(tmp_path / "same.graph")


def format_of(place):
    return query(place[0], "MATCH (g:GraphNLP {name: $name}) RETURN g.format", name=place[1])[0][0]


def test_its_first_readers_store_it_anew_and_whole(old, same):
    (version,) = claims(old)
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(opened, [old, old])
    assert one.store.snapshot().version == other.store.snapshot().version
    assert (format_of(old), nodes_of(old[0], version), leftovers(old)) == (2, 0, [])
    assert differing(one, same) == []
    assert one.view("the nurses").sections == same.view("the nurses").sections
    one.teach("The tea was stewed", "complaint")
    assert other.explain("The tea was stewed").evidence[0].source == "lesson"


def test_it_is_read_unchanged_where_it_cannot_be_stored_anew(old, same, monkeypatch):
    def refuse(self):
        raise graphnlp.StoreError("Neo4j is read-only.")

    with monkeypatch.context() as patch:
        patch.setattr(Neo4jStore, "_claim", refuse)
        graph = opened(old)
        assert graph.explain("Rude staff") == same.explain("Rude staff")
        assert differing(graph, same) == []
    assert format_of(old) == 1
    graph.teach("The tea was stewed", "complaint")
    assert (format_of(old), len(opened(old).lessons)) == (2, 2)
