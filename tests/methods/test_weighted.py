"""The default method's verdicts, through each of the ways to ask for them."""

import math

import numpy as np
import pandas as pd
import pytest

import graphnlp
from graphnlp.graph import features
from graphnlp.graph.features import MULTIPLIERS
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.walking import WORD_BITS
from graphnlp.text.tokens import (
    AS_BLAME,
    AS_PRAISE,
    CONCEDED,
    NEGATED,
    NEGATOR,
    NUMBER,
    REVERSED,
    SPENT,
)
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD


def multiplier(flags):
    """Of a pattern whose tokens have these flags."""
    roles = {role for role in MULTIPLIERS if flags[-1] & role}
    if len(flags) > 1:
        roles |= {
            role for role in MULTIPLIERS for flag in flags if flag & role and role != CONCEDED
        }
        if REVERSED in roles or any(flag & (AS_PRAISE | AS_BLAME) for flag in flags):
            roles.add(SPENT)
        if flags[0] & NEGATOR and flags[-1] & REVERSED:
            roles.discard(SPENT)
        roles -= {REVERSED, NUMBER}
    return math.prod(MULTIPLIERS[role] for role in roles)


def log_odds_slowly(trained, text):
    """Of the first label, by looking up each pattern in a dict."""
    graph = trained.store.snapshot()
    nodes, (head,) = graph.word_nodes, graph.header.heads
    children = {step: len(nodes) + i for i, step in enumerate(graph.steps.tolist())}
    tokens = trained.using(lambda classifier: classifier.read(text))
    words = [word if word < nodes.words else 0 for word in tokens.words.tolist()]
    flags, signs = tokens.flags.tolist(), nodes.signs[words].tolist()
    singles = []
    for i, (word, form) in enumerate(zip(words, tokens.forms.tolist(), strict=True)):
        negated = bool(flags[i] & NEGATED)
        word_node = (word > 1) * (word + negated * nodes.words)
        form_node = (1 < form < nodes.forms) * (nodes.first_form + form + negated * nodes.forms)
        if signs[i] and flags[i] & REVERSED:
            signs[i] = POSITIVE_WORD + NEGATIVE_WORD - signs[i]
        if flags[i] & (AS_PRAISE | AS_BLAME):
            word_node, form_node = nodes.stand_ins[bool(flags[i] & AS_BLAME) :: 2]
            signs[i] = word_node
        singles.append((word_node, form_node))

    def node_of(first, *rest):
        for word in rest:
            first = children.get(first << WORD_BITS | word, 0)
        return first

    found, known, matched = [], {}, {}
    for i in range(1, len(words)):
        pairs = (words[i - 1], words[i]), (signs[i - 1], words[i]), (words[i - 1], signs[i])
        here = [(node, 1) for node in singles[i]] + [(node_of(*pair), 2) for pair in pairs]
        here += [(node_of(*words[i - 2 : i + 1]), 3)] if i > 1 else []
        found += [(kind, i, node, length) for kind, (node, length) in enumerate(here) if node]
    for kind, i, node, length in sorted(found):
        if worth := multiplier(flags[i + 1 - length : i + 1]):
            sense = node, worth < 0, 0 < worth < 0.5
            matched.setdefault(sense, worth)
            if kind == 0:
                known.setdefault(sense, 1 if abs(worth) > 0.5 else abs(worth))
    total = sum(worth * float(graph.weights[sense[0], 0]) for sense, worth in matched.items())
    scale = math.sqrt(max(sum(known.values()), 1))
    return head.bias[0] - head.bias[1] + head.slopes[0][0] * total / scale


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


@pytest.mark.slow
def test_a_batch_may_have_more_units_than_there_are_stamps(trained):
    alike = ["Rude rude staff, rude staff."]
    texts = alike + ["Tea."] * (features._STAMPS - 1) + alike
    probabilities = trained.classify(texts, threads=1).probability
    assert probabilities.iloc[0] == probabilities.iloc[-1]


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
