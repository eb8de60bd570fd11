import json
import re

import pandas as pd
import pytest

import graphnlp
from graphnlp._plumbing.resources import CYPHER
from graphnlp.stores.local_server.browser_kit import saved_queries


@pytest.fixture
def run(cypher):
    """Run a saved query, after changing what is in quotes as a person would."""

    def run(name, graph, words=None):
        query = saved_queries()[name].replace('"default"', json.dumps(graph.store.name))
        return cypher(re.sub('"[^"]*" AS words', f'"{words}" AS words', query) if words else query)

    return lambda *arguments: run(*arguments).records


def test_every_query_finds_something_in_the_sample_as_shipped(shared, run):
    assert len(saved_queries()) == 6
    for name in saved_queries():
        assert 0 < len(run(name, shared)) <= 100, name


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


@pytest.mark.parametrize(
    ("typed", "same"),
    [("Wait", "waiting"), ("nurse", "nurses"), ("car-parks", "car park"), ("WASN’T", "was not")],
)
def test_any_form_of_a_phrase_finds_it(trained, shared, run, typed, same):
    phrase = trained.family(same).phrase
    assert run("descendants", shared, typed)[0]["phrase"]["name"] == phrase.text
    paths = run("line_of_inheritance", shared, typed)
    assert {row["path"].end_node["name"] for row in paths} == {phrase.text}

    rows = run("comments_behind", shared, typed)
    totals = {label: f"{n} of {phrase.comments}" for label, n in phrase.counts.items() if n}
    assert {row["label"]: row["total"] for row in rows} == totals
    assert len(rows) == sum(min(count, 5) for count in phrase.counts.values())
    behind = {(comment.label, comment.text) for comment in trained.examples(same, limit=500)}
    assert not behind or {(row["label"], row["comment"]) for row in rows} <= behind


@pytest.mark.parametrize("words", ["zygote", "the zygote", " "])
def test_a_phrase_that_the_graph_lacks_finds_nothing(shared, run, words):
    for name in "descendants", "line_of_inheritance", "comments_behind":
        assert run(name, shared, words) == []


@pytest.fixture
def longest_paths(shared, cypher):
    query = (CYPHER / "longest_paths.cypher").read_text(encoding="utf-8")
    return lambda text: cypher(query, graph=shared.store.name, text=text).records


def test_the_first_longest_path_is_the_one_that_decides(trained, sample, longest_paths):
    awkward = [
        "The nurse was (not helpful)",
        'The "car park" was full',
        "food/drink was\nvery good",
        "I couldn’t fault the staff - thank you",
        "didnt feel well-informed, we're told to wait in A&E",
        "Dr. was very kind at 3 a.m. 👍",
    ]
    for text in [*awkward, *sample["text"][::12]]:
        verdict, first = trained.explain(text, method="longest-phrase"), longest_paths(text)[0]
        deciding = verdict.evidence[0]
        assert (first["label"], first["unread"]) == (verdict.predicted, []), text
        assert len(first["path"]) == len(deciding.path), text
        assert first["lr"] == pytest.approx(max(deciding.lr, 1 / deciding.lr), abs=0.01), text
        assert all(f"{n} {label}" in first["comments"] for label, n in deciding.counts.items() if n)


def test_longest_paths_hold_no_other_and_name_the_words_not_read(longest_paths):
    rows = longest_paths("Zygote, the car park nurrses")
    assert [row.values("phrase", "path", "unread") for row in rows] == [
        ["the car park", ["the", "the car", "the car park"], ["zygote", "nurrses"]]
    ]
    assert [row.values("phrase", "unread") for row in longest_paths("zygote")] == [
        [None, ["zygote"]]
    ]


def test_a_graph_with_no_labels_of_its_own_shows_its_bases_leanings(trained, in_neo4j, run):
    own = pd.DataFrame({"text": ["Thank you, porters", "A big thank you", "Kind"]})
    graph = in_neo4j(graphnlp.train(own, base=trained))
    phrase = graph.family("thank you").phrase

    shown = run("descendants", graph, "thank you")[0]["phrase"]
    assert shown.labels == {"Pattern", "LeansToPraise"}
    assert (shown["by_label"], shown["lr"]) == ("2 unlabelled", round(phrase.lr, 2))
    assert shown["in_base"].startswith(f"{phrase.base_counts['praise']} praise")
    assert {row["label"] for row in run("top_phrases", graph)} == set(trained.labels)
    flips = run("flips", graph)
    assert {row["parent_leans"] != row["child_leans"] for row in flips} == {True}
    behind = run("comments_behind", graph, "thank you")
    assert [row.values("label", "total") for row in behind] == [["no label", "2 of 2"]] * 2
