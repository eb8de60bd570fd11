import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import UnknownPhraseError
from graphnlp.stores.neo4j.remote import RemoteGraph


def texts(phrases):
    return [phrase.text for phrase in phrases]


def test_a_phrase_has_two_parents_and_every_run_of_its_words_for_ancestors(small, stored):
    family = stored(small).family("of the worst")
    assert texts(family.parents) == ["of the", "the worst"]
    assert texts(family.ancestors) == ["of the", "the worst", "of", "the", "worst"]
    assert texts(family.children) == ["one of the worst", "of the worst wards"]
    assert texts(family.descendants) == [*texts(family.children), "one of the worst wards"]
    assert family.phrase.counts == {"bad": 3, "good": 0}
    assert (family.phrase.leans, family.phrase.lr) == ("bad", 4)


def test_a_phrase_is_read_as_the_graph_reads_text(small):
    assert small.family('"Worst  WARD!"') == small.family("worst wards")


def test_a_word_has_no_parents_and_no_cues_for_children(small, stored):
    family = stored(small).family("happy", limit=100)
    assert family.parents == family.ancestors == []
    assert set(texts(family.children)) == {
        *("happy on", "happy with", "happy surgeons"),
        *("knife happy", "so happy", "was happy"),
    }


def test_a_limit_keeps_the_commonest_descendants(trained):
    everyone = trained.family("the", limit=10_000).descendants
    assert len(everyone) > 50
    assert trained.family("the", limit=50).descendants == everyone[:50]
    assert [p.comments for p in everyone] == sorted((p.comments for p in everyone), reverse=True)


def test_neo4j_gives_the_same_families_without_a_download(trained, in_neo4j, monkeypatch):
    remote = in_neo4j(trained)
    monkeypatch.setattr(RemoteGraph, "all_sections", None)
    for phrase in "the", "car park", "can't think of anything":
        assert remote.family(phrase) == trained.family(phrase)


@pytest.mark.parametrize(
    ("phrase", "problem"),
    [
        ("zygote", "not in the graph"),
        ("magnificent", "not in the graph"),
        ("worst happy", "not in the graph"),
        ("happy. knife", "not in the graph"),
        ("one of the worst wards in town", "at most 6 words"),
        ("", "no words"),
        ("?!", "no words"),
    ],
)
def test_an_unknown_phrase_is_refused_without_quoting_it(small, phrase, problem):
    with pytest.raises(UnknownPhraseError, match=problem) as refusal:
        small.family(phrase)
    assert not phrase or phrase not in str(refusal.value)


def test_a_graph_without_labels_has_families(stored):
    rows = [("The car park was full", "Parking"), ("The soup was cold", "Food")] * 10
    frame = pd.DataFrame(rows, columns=["text", "topics"])
    frame["text"] += [f" on day {'x' * row}" for row in frame.index]
    phrase = stored(graphnlp.train(frame, topics="topics")).family("car park").phrase
    assert (phrase.counts, phrase.comments, phrase.lr, phrase.leans) == ({}, 10, None, None)
