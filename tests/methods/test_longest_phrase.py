import pytest


@pytest.fixture(scope="module")
def graph(graph_of):
    return graph_of(
        ("one of the worst", 3, 0),
        ("one of the best", 0, 7),
        ("lovely", 0, 40),
        ("parking", 47, 3),
    )


def test_the_longest_phrase_beats_a_stronger_short_one(graph):
    verdict = graph.explain("Lovely, one of the worst", method="longest-phrase")
    (deciding,) = verdict.evidence
    assert (verdict.predicted, deciding.text, deciding.lr) == ("complaint", "one of the worst", 4)
    path = [ancestor.text for ancestor in deciding.path]
    assert path == ["one", "one of", "one of the", "one of the worst"]


def test_among_equals_the_most_telling_decides(graph):
    verdict = graph.explain("One of the worst, one of the best", method="longest-phrase")
    assert verdict.evidence[0].text == "one of the best"
    assert verdict.probabilities["complaint"] == pytest.approx(1 / 9)
