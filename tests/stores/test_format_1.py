"""A graph stored in format 1 opens whole in every release. Never make the fixtures again.

It was trained on the sample's first 80 comments, with a rating made from their labels, and
without the lexicon's other words, to keep it small. The second fixture lists the nodes and edges
that it became in Neo4j, under ids that no other graph is given.
"""

import json
import lzma
from datetime import datetime
from pathlib import Path

import pytest

import graphnlp
from graphnlp.stores.locations import store_at
from tests.graphs import differing, opened, query, saved

RESTORE = """
UNWIND $nodes AS row
CREATE (node:$(row[0])) SET node = row[1]
WITH collect(node) AS nodes
UNWIND $edges AS row
WITH row, nodes[row[0]] AS start, nodes[row[2]] AS end
CREATE (start)-[edge:$(row[1])]->(end) SET edge = row[3]
"""


def unpacked(name):
    return lzma.decompress((Path(__file__).parents[1] / "fixtures" / f"{name}.xz").read_bytes())


def revived(value):
    if "bytes" in value:
        return bytes.fromhex(value["bytes"])
    return datetime.fromisoformat(value["time"]) if "time" in value else value


@pytest.fixture
def path(tmp_path):
    (tmp_path / "format-1.graph").write_bytes(unpacked("format-1.graph"))
    return tmp_path / "format-1.graph"


@pytest.fixture(params=["file", "neo4j"])
def stored(request, path):
    """The place of the graph, in each store."""
    if request.param == "file":
        yield path, None
        return
    address = request.getfixturevalue("neo4j")
    store = store_at(address, "format-1")
    store.database.ensure_schema()
    query(address, RESTORE, **json.loads(unpacked("format-1.neo4j.json"), object_hook=revived))
    yield address, "format-1"
    store.remove()


def test_it_gives_the_verdicts_that_it_gave_when_stored(stored):
    graph = opened(stored)
    verdict = graph.explain(
        "The food wasn’t hot and I waited for hours",
        "How was your visit?",
        features={"ward": "Maternity"},
    )
    assert (verdict.predicted, verdict.probability) == ("complaint", pytest.approx(0.808322))
    assert verdict.evidence[0].text == "wasn’t hot"
    assert [topic.topic for topic in verdict.topics] == ["Staff"]
    assert verdict.ratings["stars"].predicted == 1
    assert graph.explain("A knife happy surgeon").evidence[0].source == "lesson"


def test_it_keeps_its_comments_and_lessons_when_added_to(stored, sample):
    assert opened(stored).header.comments == 80
    rows = sample[80:100].assign(stars=3)
    grown = graphnlp.train(rows, graph=stored[0], name=stored[1], add=True)
    assert grown.header.comments == 100
    assert [lesson.text for lesson in grown.lessons] == ["This surgeon is knife happy"]


def test_it_is_copied_whole(stored, path, place):
    with saved(opened(stored), place) as copy:
        assert differing(graphnlp.open(path), copy) == []


def test_upgrading_gives_it_grammar_and_keeps_its_comments_and_lessons(stored):
    graph = opened(stored)
    assert not graph.header.grammar
    graph.upgrade()
    assert "negated by" in graph.explain("The nurses were hardly kind").evidence[0].note
    assert (graph.header.comments, len(graph.lessons)) == (80, 1)


def test_an_export_opens_whole_in_either_store_and_serves_as_a_base(tmp_path, place, sample):
    (tmp_path / "export.graph").write_bytes(unpacked("format-1.export.graph"))
    graph = saved(graphnlp.open(tmp_path / "export.graph"), place)
    verdict = graph.explain("The staff were not kind and I waited")
    assert (verdict.predicted, verdict.probability) == ("complaint", pytest.approx(0.6857992))
    adapted = graphnlp.train(sample[["text"]], base=graph)
    assert adapted.predict([verdict.text]) == ["complaint"]
    graph.teach("This surgeon is knife happy", "complaint")
    assert graph.explain("A knife happy surgeon").evidence[0].source == "lesson"
