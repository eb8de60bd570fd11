import uuid

import pytest

import graphnlp


@pytest.fixture(scope="session")
def small(sample):
    """A graph that is quick to load into Neo4j."""
    return graphnlp.train(sample[:80], context="question")


@pytest.fixture
def remote(neo4j):
    """An empty place in Neo4j."""
    return neo4j, uuid.uuid4().hex
