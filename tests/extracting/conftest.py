import pandas as pd
import pytest

import graphnlp

COMMENTS = {
    "praise": ["kind nurses", "very very kind nurses", "very very kind porter", "warm food"],
    "complaint": ["rude nurses", "cold food", "very cold food", "cold food. rude porter"],
    "idea": ["serve warm food", "more porters"],
}


@pytest.fixture(scope="session")
def rows():
    pairs = [(text, label) for label, texts in COMMENTS.items() for text in texts]
    return pd.DataFrame(pairs, columns=["text", "label"])


@pytest.fixture
def small(rows, place, monkeypatch):
    """A graph in each store. One in Neo4j cannot be downloaded."""
    with graphnlp.train(rows, graph=place[0], name=place[1]) as graph:
        monkeypatch.delattr("graphnlp.stores.neo4j.remote.download")
        yield graph
        graph.store.remove()
