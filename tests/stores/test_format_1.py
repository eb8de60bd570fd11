"""A graph stored in format 1 opens whole in every release. Never make the fixture again.

It was trained on the sample's first 80 comments, with a rating made from their labels, and
without the lexicon's other words, to keep it small.
"""

import lzma
from pathlib import Path

import pytest

import graphnlp
from tests.graphs import differing, saved

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.graph.xz"


@pytest.fixture
def stored(tmp_path):
    path = tmp_path / "format-1.graph"
    path.write_bytes(lzma.decompress(FIXTURE.read_bytes()))
    return graphnlp.open(path)


def test_it_gives_the_verdicts_that_it_gave_when_stored(stored):
    verdict = stored.explain(
        "The food wasn’t hot and I waited for hours",
        "How was your visit?",
        features={"ward": "Maternity"},
    )
    assert (verdict.predicted, verdict.probability) == ("complaint", pytest.approx(0.808322))
    assert verdict.evidence[0].text == "wasn’t"
    assert [topic.topic for topic in verdict.topics] == ["Staff"]
    assert verdict.ratings["stars"].predicted == 1
    assert stored.explain("A knife happy surgeon").evidence[0].source == "lesson"


def test_it_keeps_its_comments_and_lessons_when_added_to(stored, sample):
    assert stored.header.comments == 80
    rows = sample[80:100].assign(stars=3)
    grown = graphnlp.train(rows, graph=stored.store.path, add=True)
    assert grown.header.comments == 100
    assert [lesson.text for lesson in grown.lessons] == ["This surgeon is knife happy"]


def test_it_is_copied_whole(stored, place):
    with saved(stored, place) as copy:
        assert differing(stored, copy) == []
