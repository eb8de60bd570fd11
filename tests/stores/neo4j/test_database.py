import subprocess
import sys
import uuid

import pytest
from neo4j import ManagedTransaction, exceptions

import graphnlp
from graphnlp.stores.neo4j.database import Database, cypher
from tests.graphs import opened, query, saved
from tests.servers import free_port

FORBIDDEN = "Neo.ClientError.Security.Forbidden"


@pytest.fixture
def refuse(monkeypatch):
    """Fail statements that hold a word, since Community has no roles and seldom has a fault."""
    run = ManagedTransaction.run

    def arrange(word, code, times=1_000):
        refused = []

        def guarded(transaction, statement, *arguments):
            if word in statement and len(refused) < times:
                refused.append(statement)
                raise exceptions.Neo4jError._hydrate_neo4j(code=code, message="zorblatt77")
            return run(transaction, statement, *arguments)

        monkeypatch.setattr(ManagedTransaction, "run", guarded)
        return refused

    return arrange


def test_a_read_that_fails_in_passing_is_tried_again(small, remote, refuse):
    graph = saved(small, remote)
    refused = refuse("MATCH", "Neo.TransientError.General.DatabaseUnavailable", times=3)
    assert graph.predict(["Rude staff"]) == small.predict(["Rude staff"])
    assert len(refused) == 3


@pytest.mark.parametrize("forbidden", ["IF NOT EXISTS", "SHOW INDEXES"])
def test_writing_needs_no_schema_rights_once_the_indexes_exist(small, remote, refuse, forbidden):
    saved(small, remote)
    refuse(forbidden, FORBIDDEN)
    opened(remote).teach("Superb tea", "praise")
    assert len(opened(remote).lessons) == 1


def test_a_missing_right_is_not_blamed_on_the_password(small, remote, refuse):
    refuse("GraphNLPVersion {slot", FORBIDDEN)
    with pytest.raises(graphnlp.StoreError, match="does not allow") as raised:
        saved(small, remote)
    assert "PASSWORD" not in str(raised.value)
    assert "zorblatt" not in str(raised.value)


def test_a_password_that_must_be_changed_is_named(neo4j):
    user = f"u{uuid.uuid4().hex}"
    query(neo4j, "CREATE USER $user SET PASSWORD 'first-password' CHANGE REQUIRED", user=user)
    with pytest.raises(graphnlp.StoreError, match="password changed"):
        Database(neo4j, (user, "first-password")).read("read/unfinished")


def test_a_missing_index_is_made_whatever_state_a_strangers_is_in(neo4j):
    database = Database(neo4j)
    database.ensure_schema()
    query(neo4j, "CREATE (:Oversize {key: $key})", key="x" * 20_000)  # too long to be indexed
    query(neo4j, "CREATE INDEX oversize FOR (n:Oversize) ON n.key")
    query(neo4j, "DROP INDEX graphnlp_step")
    try:
        database.ensure_schema()
    finally:
        query(neo4j, "DROP INDEX oversize")
    indexes = dict(database.read("read/indexes"))
    assert len(indexes) == cypher("write/schema").count("CREATE")
    assert all(indexes.values())


def test_the_drivers_log_does_not_precede_the_error():
    address = f"neo4j://127.0.0.1:{free_port()}"
    command = [sys.executable, "-m", "graphnlp", "info", "--graph", address]
    (line,) = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert "Cannot reach Neo4j" in line
