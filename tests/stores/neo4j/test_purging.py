"""What `forget` and `remove` leave on a server's disk."""

import subprocess
import sys

import neo4j
import pandas as pd
import pytest

import graphnlp
from graphnlp.stores.local_server.server import LocalServer
from graphnlp.stores.neo4j import purging
from tests.graphs import differing, opened, options, query, saved
from tests.servers import free_port

SECRET = "Mr Zorblatt77 the porter was rude, and left me waiting in a corridor for hours on end"
STRANGERS = [
    "CREATE CONSTRAINT `a `` key` FOR (n:Ward) REQUIRE n.name IS UNIQUE",
    "CREATE FULLTEXT INDEX words FOR (n:Comment) ON EACH [n.text] "
    "OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}",
    "CREATE INDEX texts FOR (n:Comment) ON n.text",
    "CREATE USER analyst SET PASSWORD 'their-password' CHANGE NOT REQUIRED",
    """
    CREATE (ward:Ward:`Two words` {
      theirs: 1, name: 'Birch 🌳', beds: [1, 2], none: [], share: 0.1, open: true, bytes: $bytes,
      since: datetime('2020-10-25T01:30:00.123456789[Europe/London]'), at: time('08:00+01:00'),
      days: [date('2020-02-29')], stay: duration('P1M2DT3.000000004S'), place: point({x: 1, y: 2})
    })-[:`NEXT TO` {doors: 2}]->({theirs: 2}), (ward)-[:SELF]->(ward)
    """,
]
THEIRS = [
    "MATCH (n WHERE n.theirs > 0) RETURN n.theirs, labels(n), n {.*} ORDER BY n.theirs",
    "MATCH (a:Ward)-[e]->(b) RETURN type(e), e {.*}, b.theirs ORDER BY b.theirs",
    "SHOW INDEXES YIELD name, state, createStatement ORDER BY name",
    "SHOW CONSTRAINTS YIELD name, createStatement ORDER BY name",
    "SHOW USERS YIELD user ORDER BY user",
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    server = LocalServer(tmp_path_factory.mktemp("purged"))
    try:
        server.up(free_port(), free_port())
        yield server.folder.parent
    finally:
        server.down()


@pytest.fixture
def local(home, monkeypatch):
    """The address of the user's own local server."""
    monkeypatch.setenv("GRAPHNLP_HOME", str(home))
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    return LocalServer().status().uri


@pytest.fixture(scope="module")
def with_secret(sample):
    secret = pd.DataFrame({"text": [SECRET], "label": "complaint"})
    return graphnlp.train(pd.concat([sample[["text", "label"]][:10], secret]))


def holding_it(home):
    files = (path for path in home.rglob("*") if path.is_file() and "lock" not in path.name)
    return [path.name for path in files if b"zorblatt" in path.read_bytes().lower()]


def test_forget_leaves_no_bytes_and_harms_nothing_else(cli, local, home, with_secret, sample):
    place, kept = (local, "forgetful"), graphnlp.train(sample[20:30])
    for statement in STRANGERS:
        query(local, statement, bytes=b"\0\xff")
    neighbour, graph = saved(kept, (local, "neighbour")), saved(with_secret, place)
    graph.teach(SECRET, "complaint")
    before = [query(local, each) for each in THEIRS]
    with neo4j.GraphDatabase.driver(local, auth=("analyst", "their-password")) as client:
        for visit in range(200):  # so that its bookmark is far ahead of a new database
            client.execute_query("MERGE (n:Visits) SET n.count = $visit", visit=visit)
        assert holding_it(home)

        ran = cli("forget", SECRET, *options(place))

        assert client.execute_query("MATCH (n:Visits) RETURN n.count").records[0][0] == 199
    assert ran.err.endswith("Forgotten. Training comments: 1. Lessons: 1.\n")
    assert holding_it(home) == []
    assert [query(local, each) for each in THEIRS] == before
    assert differing(neighbour, kept) == []
    graph.teach("Superb tea", "praise")
    assert (graph.header.comments, len(graph.lessons)) == (10, 1)


def test_remove_leaves_no_bytes(cli, local, home, with_secret):
    saved(with_secret, (local, "removed"))
    assert cli("remove", "--yes", *options((local, "removed"))).err.endswith("Removed.\n")
    assert holding_it(home) == []


def test_a_purge_that_fails_or_is_killed_loses_nothing(cli, local, home, with_secret, monkeypatch):
    place = local, "interrupted"
    saved(with_secret, place)
    with monkeypatch.context() as patch, opened((local, "interrupted")).store.database.lock("busy"):
        patch.setattr(purging, "_PATIENCE_SECONDS", 0)
        ran = cli("forget", SECRET, *options(place))
    assert ran.code == 1
    assert "still on the server's disk" in ran.err
    assert "graphnlp neo4j purge" in ran.err

    dying = "from graphnlp.stores.neo4j.purging import purge; import os; "
    dying += "purge(lambda stage, done, total: done and os._exit(9))"
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert holding_it(home)

    assert cli("neo4j", "purge").code == 0
    assert holding_it(home) == []
    assert opened(place).header.comments == 10


@pytest.mark.parametrize("command", [("forget", SECRET), ("remove", "--yes")])
def test_on_another_server_it_says_what_remains(cli, remote, with_secret, command):
    saved(with_secret, remote)
    ran = cli(*command, *options(remote))
    assert ran.code == 0
    assert "Forgotten" not in ran.err
    for place in "transaction logs", "store and index files", "backup":
        assert place in ran.err
