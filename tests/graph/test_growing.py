"""The hierarchy, against a slow and obvious count of the phrases."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphnlp
from graphnlp.graph import growing
from graphnlp.graph.walking import parts_of
from graphnlp.text import tokens

WORDS = ["the", "ward", "was", "not", "warm", "tea"]
clauses = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8)
corpora = st.lists(st.lists(clauses, min_size=1, max_size=2), min_size=2, max_size=12)


def grown(texts, labels=None):
    labels = labels or ["ab"[row % 2] for row in range(len(texts))]
    return graphnlp.train(pd.DataFrame({"text": texts, "label": labels})).store.snapshot()


def phrases_of(graph):
    return {name: node for node, name in enumerate(graph.names) if name}


def counted_slowly(comments):
    counts = Counter()
    for row, comment in enumerate(comments):
        runs = {
            " ".join(clause[start : start + length])
            for clause in comment
            for length in range(1, 7)
            for start in range(len(clause) - length + 1)
        }
        counts.update((run, row % 2) for run in runs)
    by_label = {run: [counts[run, 0], counts[run, 1]] for run, _ in counts}
    return {run: n for run, n in by_label.items() if run.count(" ") < 2 or sum(n) >= 2}


@settings(max_examples=25)
@given(corpora)
def test_every_supported_phrase_is_a_node_with_its_counts(comments):
    graph = grown([", ".join(map(" ".join, comment)) for comment in comments])
    found = {name: graph.counts[node, :2].tolist() for name, node in phrases_of(graph).items()}
    assert found == counted_slowly(comments)


def test_a_phrase_descends_from_itself_less_its_first_word_and_less_its_last(trained):
    graph = trained.store.snapshot()
    parents = np.r_[np.zeros(len(graph.word_nodes), int), parts_of(graph.steps)[0]]
    longer = [(name, node) for name, node in phrases_of(graph).items() if " " in name]
    assert len(longer) > 1000
    reader = trained.using(lambda classifier: classifier.reader)
    for name, node in longer:
        names = [name, graph.names[parents[node]], graph.names[graph.suffixes[node]]]
        whole, prefix, suffix = reader.phrases(names)
        assert (prefix, suffix) == (whole[:-1], whole[1:])


def test_a_phrase_is_named_as_most_people_wrote_it():
    graph = grown(["Waiting times", "waiting times!", "WAITING TIMES", "waited time"])
    assert "waiting times" in phrases_of(graph)
    assert "waited time" not in phrases_of(graph)


def test_a_large_corpus_needs_two_comments_for_a_pair(monkeypatch):
    monkeypatch.setattr("graphnlp.model.training_set._SMALL_CORPUS", 0)
    graph = grown(["warm tea", "warm tea", "cold tea"])
    assert {name for name in phrases_of(graph) if " " in name} == {"warm tea"}


def test_a_corpus_with_too_many_nodes_is_refused(monkeypatch):
    monkeypatch.setattr(growing, "MOST_NODES", 10)
    with pytest.raises(graphnlp.InputError, match="at most 10 nodes"):
        grown(["warm tea", "cold tea"])


@pytest.mark.parametrize("base", [None, pytest.param("starter", marks=pytest.mark.slow)])
def test_the_size_of_the_blocks_changes_nothing(sample, monkeypatch, base):
    def sections():
        graph = graphnlp.train(sample[:80], context="question", topics="topics", base=base)
        return graph.store.snapshot().sections

    whole = sections()
    monkeypatch.setattr(tokens, "_BLOCK_TOKENS", 300)
    parts = sections()
    assert [name for name in whole if not np.array_equal(whole[name], parts[name])] == []


def test_many_labels_have_narrow_counts_that_read_as_any_others():
    labels = [f"ward {row % 60}" for row in range(600)]
    graph = grown([f"the tea was warm {row % 60}" for row in range(600)], labels)
    assert graph.sections["counts"].itemsize == 2
    assert graph.counts.dtype == np.int32
    assert graph.counts[phrases_of(graph)["tea was"]].tolist() == [10] * 60 + [0]
