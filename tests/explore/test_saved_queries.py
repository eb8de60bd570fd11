import json
import re

import pytest

from graphnlp.stores.local_server.browser_kit import saved_queries


@pytest.fixture
def run(cypher):
    """Run a saved query, after changing what is in quotes as a person would."""

    def run(name, graph, words=None):
        query = saved_queries()[name].replace('"default"', json.dumps(graph.store.name))
        return cypher(re.sub('"[^"]*" AS words', f'"{words}" AS words', query) if words else query)

    return lambda *arguments: run(*arguments).records


def test_every_query_finds_something_in_the_sample_as_shipped(trained, in_neo4j, run):
    graph = in_neo4j(trained)
    assert len(saved_queries()) == 5
    for name in saved_queries():
        assert 0 < len(run(name, graph)) <= 100, name


def test_the_queries_agree_with_python_and_keep_to_their_graph(small, in_neo4j, run):
    in_neo4j(small)
    graph, family = in_neo4j(small), small.family("of the worst")

    paths = run("line_of_inheritance", graph, "Of the worst")
    names = [node["name"] for node in {node for row in paths for node in row["path"].nodes}]
    assert sorted(names) == sorted(phrase.text for phrase in [family.phrase, *family.ancestors])

    names = [row["phrase"]["name"] for row in run("descendants", graph, "of the worst")]
    assert names == [phrase.text for phrase in [family.phrase, *family.descendants]]

    top = [row["phrase"] for row in run("top_phrases", graph) if row["label"] == "bad"]
    assert top[:8] == [phrase.text for phrase in small.view().sections["Strongest for bad"]]

    flips = [row.values("parent", "child", "child_leans") for row in run("flips", graph)]
    assert flips[0] == ["happy", "knife happy", "bad"]
    assert flips.count(flips[0]) == 1

    comments = sorted(row["comment"] for row in run("comments_behind", graph, "knife happy"))
    assert comments == [
        "Knife  happy surgeons",
        "The surgeon is knife happy",
        "far too knife happy",
    ]
