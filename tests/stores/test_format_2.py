"""A graph stored in format 2 opens whole in every release. Never make the fixtures again.

It was trained on the sample's first 80 comments, 60 with labels, on a base of 200 others. To keep
it small it has few markers of grammar, and none of the lexicon's other words. Then a topic was
added, another renamed, and a lesson taught and amended.
"""

import pytest

import graphnlp
from tests.graphs import differing, opened, saved

FIXTURE = "format-2"
KNIFE = "This surgeon is knife happy"


def test_it_gives_the_verdicts_that_it_gave_when_stored(stored):
    graph = opened(stored)
    verdict = graph.explain(
        "The nurses were hardly kind and I had no pillow",
        "How was your visit?",
        features={"ward": "Maternity"},
    )
    assert (verdict.predicted, verdict.probability) == ("complaint", pytest.approx(0.9464551))
    assert verdict.evidence[0].note == "negated by 'hardly'"
    assert verdict.evidence[2].base_counts == {"complaint": 3, "praise": 5}
    assert [topic.topic for topic in verdict.topics] == ["Beds", "People"]
    assert verdict.ratings["stars"].predicted == 1
    taught = graph.explain(KNIFE)
    assert (taught.evidence[0].source, taught.flags[0].flag) == ("lesson", "harm")


def test_it_keeps_its_base_topics_and_lessons_when_added_to(stored, sample):
    grown = graphnlp.train(sample[80:100], graph=stored[0], name=stored[1], add=True)
    assert (grown.header.comments, grown.header.base.name) == (100, "memory")
    assert {"Beds", "People"} <= set(grown.header.topics)
    grown.undo()
    assert [lesson.label for lesson in grown.lessons] == ["praise"]


def test_it_is_copied_whole(stored, stored_file, place):
    with saved(opened(stored), place) as copy:
        assert differing(graphnlp.open(stored_file), copy) == []
