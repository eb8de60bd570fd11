import uuid

import pandas as pd
import pytest
from neo4j import GraphDatabase

import graphnlp

COMMENTS = {
    "bad": [
        "One of the worst wards",
        "one of the worst wards, sadly",
        "Easily one of the worst",
        "The surgeon is knife happy",
        "Knife  happy surgeons",
        "far too knife happy",
    ],
    "good": [
        *(f"Happy with the {what}" for what in ["food", "care", "beds", "staff", "tea", "visit"]),
        "So happy",
        "I was happy. Knife and fork were clean",
        "One of the best",
    ],
}


@pytest.fixture(scope="session")
def small():
    rows = [(text, label) for label, texts in COMMENTS.items() for text in texts]
    more = [(f"Happy on day {'x' * day}", "good") for day in range(1, 13)]
    others = [(f"Cold on night {'y' * night}", "bad") for night in range(1, 16)]
    return graphnlp.train(pd.DataFrame(rows + more + others, columns=["text", "label"]))


@pytest.fixture
def in_neo4j(neo4j):
    """Copy a graph to the server, under a name that would break a link or a query."""
    copies = []

    def copy(graph):
        name = f"R&D #1 '{uuid.uuid4().hex}"
        graph.save(neo4j, name=name)
        copies.append(graphnlp.open(neo4j, name=name))
        return copies[-1]

    yield copy
    for graph in copies:
        with graph:
            graph.store.remove()


@pytest.fixture(scope="session")
def shared(trained, neo4j_server):
    """A copy of `trained` on the server. Do not teach it."""
    name = uuid.uuid4().hex
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_USERNAME", neo4j_server.username)
        patch.setenv("NEO4J_PASSWORD", neo4j_server.password)
        trained.save(neo4j_server.uri, name=name)
        graph = graphnlp.open(neo4j_server.uri, name=name)
    with graph:
        yield graph
        graph.store.remove()


@pytest.fixture(params=["memory", "neo4j"])
def stored(request):
    """Put a graph in each store."""
    return request.getfixturevalue("in_neo4j") if request.param == "neo4j" else lambda graph: graph


@pytest.fixture
def cypher(neo4j_server):
    login = neo4j_server.username, neo4j_server.password
    with GraphDatabase.driver(neo4j_server.uri, auth=login) as driver:
        yield lambda query, **options: driver.execute_query(query, **options)


THREE_LABELS = {
    "praise": ["kind nurses", "very very kind nurses", "very very kind porter", "warm food"],
    "complaint": ["rude nurses", "cold food", "very cold food", "cold food. rude porter"],
    "idea": ["serve warm food", "more porters"],
}


@pytest.fixture(scope="session")
def rows():
    pairs = [(text, label) for label, texts in THREE_LABELS.items() for text in texts]
    return pd.DataFrame(pairs, columns=["text", "label"])


@pytest.fixture
def tiny(rows, place, monkeypatch):
    """A graph in each store. One in Neo4j cannot be downloaded."""
    with graphnlp.train(rows, graph=place[0], name=place[1]) as graph:
        monkeypatch.delattr("graphnlp.stores.neo4j.remote.download")
        yield graph
        graph.store.remove()
