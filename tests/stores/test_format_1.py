"""A graph stored in format 1 opens whole in every release. Never make the fixtures again.

It was trained on the sample's first 80 comments, with a rating made from their labels, and
without the lexicon's other words, to keep it small. The second fixture lists the nodes and edges
that it became in Neo4j, under ids that no other graph is given.
"""

import pytest

import graphnlp
from tests.graphs import differing, opened, saved
from tests.stored import unpacked

FIXTURE = "format-1"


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


def test_it_is_copied_whole(stored, stored_file, place):
    with saved(opened(stored), place) as copy:
        assert differing(graphnlp.open(stored_file), copy) == []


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
