"""The default method's verdicts, through each of the ways to ask for them."""

import math

import numpy as np
import pandas as pd
import pytest

import graphnlp
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.walking import WORD_BITS
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import CONCEDED, NEGATED


def log_odds_slowly(trained, text):
    """Of the first label, by looking up each pattern in a dict."""
    graph = trained.store.snapshot()
    nodes, (head,) = graph.word_nodes, graph.header.heads
    children = {step: len(nodes) + i for i, step in enumerate(graph.steps.tolist())}
    tokens = trained.using(lambda classifier: classifier.reader.read(Texts.of([text])))
    words = [word if word < nodes.words else 0 for word in tokens.words.tolist()]
    signs = nodes.signs[words].tolist()

    def node_of(first, *rest):
        for word in rest:
            first = children.get(first << WORD_BITS | word, 0)
        return first

    distinct, matched = set(), {}
    for i in range(1, len(words)):
        negated, form = bool(tokens.flags[i] & NEGATED), int(tokens.forms[i])
        here = [node_of(*words[i - 1 : i + 1]), node_of(*words[i - 2 : i + 1]) if i > 1 else 0]
        here += [node_of(signs[i - 1], words[i]), node_of(words[i - 1], signs[i])]
        if words[i] > 1:
            distinct.add(words[i] + negated * nodes.words)
            here.append(words[i] + negated * nodes.words)
        if 1 < form < nodes.forms:
            here.append(nodes.first_form + form + negated * nodes.forms)
        for node in filter(None, here):
            matched.setdefault(node, 0.6 if tokens.flags[i] & CONCEDED else 1)
    total = sum(worth * float(graph.weights[node, 0]) for node, worth in matched.items())
    return head.bias[0] - head.bias[1] + head.slopes[0][0] * total / math.sqrt(len(distinct))


@pytest.fixture(scope="module")
def texts(sample):
    """Pairs of comments, so that no text is one that the graph has seen."""
    return (sample.text[:80] + " but " + sample.text[80:160].to_numpy()).tolist()


def test_the_kernels_agree_with_a_slow_and_obvious_sum(trained, texts):
    shares = trained.classify(texts, details=True).probability_complaint
    expected = [1 / (1 + math.exp(-log_odds_slowly(trained, text))) for text in texts]
    assert shares.tolist() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("scope", ["review", "sentence", "phrase"])
def test_the_prior_and_the_contributions_add_up_to_the_log_odds(trained, texts, scope):
    for text in texts:
        verdict = trained.explain(text, "What was good?", scope=scope)
        for unit in filter(lambda unit: unit.predicted, [verdict, *verdict.units]):
            total = unit.prior + sum(found.contribution for found in unit.evidence)
            odds = unit.probabilities[unit.predicted] / unit.probabilities[unit.rival]
            assert total == pytest.approx(math.log(odds), abs=1e-9)
            assert all(text[slice(*found.spans[0])] == found.text for found in unit.evidence)


def test_predict_classify_and_explain_agree(trained, texts):
    table, verdicts = trained.classify(texts), list(map(trained.explain, texts))
    assert trained.predict(texts) == table.predicted.tolist() == [v.predicted for v in verdicts]
    assert table.probability.tolist() == pytest.approx([v.probability for v in verdicts])
    assert table.status.tolist() == [verdict.status for verdict in verdicts]
    quoted = [quotes.split(" | ")[0] for quotes in table.evidence]
    assert quoted == [verdict.evidence[0].text for verdict in verdicts]


def test_neither_blocks_nor_threads_change_a_verdict(trained, texts, monkeypatch):
    whole = trained.classify(texts, threads=1)
    monkeypatch.setattr(PhraseGraph, "batch_bytes", 500)
    assert trained.classify(texts, threads=4).equals(whole)


def test_a_sentence_is_judged_as_it_would_be_alone(trained):
    sentences = ["The nurses were kind.", "Nobody brought my tea!", "Parking was fine."]
    together = trained.classify([" ".join(sentences)], scope="sentence")
    assert together.unit.tolist() == sentences
    assert together.probability.tolist() == pytest.approx(trained.classify(sentences).probability)


def test_a_review_is_mixed_when_its_clauses_disagree(trained):
    texts = ["Kind nurses but the food was cold", "Kind nurses and lovely food"]
    assert trained.classify(texts).status.tolist() == ["mixed", "ok"]


def test_a_threshold_decides_for_the_positive_label(trained, texts):
    shares = trained.classify(texts, details=True).probability_complaint
    chosen = np.array(trained.predict(texts, threshold=0.05)) == "complaint"
    assert chosen.tolist() == (shares >= 0.05).tolist()
    assert set(trained.predict(texts, threshold=0, positive="PRAISE")) == {"praise"}


def test_a_series_keeps_its_index_and_its_missing_values_are_blank(trained):
    table = trained.classify(pd.Series(["Rude staff", None, np.nan], index=[7, 8, 9]))
    assert table.status.to_dict() == {7: "ok", 8: "no-comment", 9: "no-comment"}


def test_no_texts_give_no_verdicts(trained):
    assert trained.predict([]) == []
    assert trained.classify([]).empty


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ({"context": ["one question"]}, "one for each"),
        ({"method": "magic"}, "Choose one of"),
        ({"alpha": 0.5}, "no option 'alpha'"),
        ({"threshold": 2}, "from 0 to 1"),
        ({"scope": "word"}, "one of: review"),
        ({"features": {"ward": "A"}}, "no feature 'ward'"),
    ],
)
def test_a_wrong_argument_names_its_remedy(trained, arguments, remedy):
    with pytest.raises(graphnlp.InputError, match=remedy):
        trained.classify(["Rude staff", "Kind staff"], **arguments)
