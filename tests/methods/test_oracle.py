"""The fast methods against the slow, obvious ones."""

import numpy as np
import pandas as pd
import pytest

import graphnlp
from graphnlp._plumbing.jit import compile_kernels
from graphnlp.methods.common import overlap
from tests.methods.oracle import Oracle, read

CASES = [
    ("longest-phrase", {}),
    ("max-lr", {}),
    ("longest-match", {}),
    ("largest-switch", {}),
    ("largest-switch", {"min_repetition": 9}),
    ("transfer", {}),
    ("similarity", {}),
    ("similarity", {"k": 3, "alpha": 0.9}),
    ("regression", {"alpha": 0.2}),
    ("cosine", {}),
]
WORDS = [
    "nurse",
    "ward",
    "food",
    "cold",
    "kind",
    "wait",
    "rude",
    "clean",
    "bed",
    "night",
    "pain",
    "not",
    "help",
    "quick",
]


def dense_corpus(size, seed):
    """Few words, so that combinations nest and tie. It has three labels."""
    random = np.random.default_rng(seed)
    texts = [" ".join(random.choice(WORDS, random.integers(1, 7))) for _ in range(size)]
    return pd.DataFrame({"text": texts, "label": random.choice([*"abc"], size, p=[0.5, 0.3, 0.2])})


@pytest.fixture(scope="module", params=["sample", "dense"])
def corpus(request, sample):
    if request.param == "sample":
        training, targets = sample[25:], sample.text[:25]
    else:
        training, targets = dense_corpus(250, seed=1), dense_corpus(15, seed=2).text
    return Oracle(graphnlp.train(training)), [*targets, "nurse", "ward zxqj"]


def probabilities(graph, texts, **choices):
    verdicts = graph.classify(texts, details=True, **choices)
    return verdicts[[f"probability_{label}" for label in graph.labels]].dropna()


@pytest.mark.parametrize(("method", "options"), CASES)
def test_a_method_gives_the_oracles_probabilities(corpus, method, options):
    oracle, texts = corpus
    found = probabilities(oracle.graph, texts, method=method, **options)
    slow, comments = getattr(oracle, method.replace("-", "_")), read(oracle.graph, texts)
    expected = [slow(comments[row], **options) for row in found.index]
    assert len(found) > 0.9 * len(texts)
    np.testing.assert_allclose(found, expected, atol=1e-3 if method == "regression" else 1e-5)


def test_keywords_give_the_oracles_probabilities(corpus):
    oracle, texts = corpus
    first, last = oracle.labels[0], oracle.labels[-1]
    listed = {first: ["wait", "cold", "not"], last: ["kind", "help"]}
    by_stem = pd.Series({word: label for label, words in listed.items() for word in words})
    found = probabilities(oracle.graph, texts, method="keywords", keywords=listed)
    comments = read(oracle.graph, texts)
    np.testing.assert_allclose(found, [oracle.keywords(comments[i], by_stem) for i in found.index])


@pytest.mark.parametrize("method", ["longest-match", "largest-switch", "transfer", "similarity"])
def test_compiling_and_splitting_the_table_change_nothing(corpus, method, monkeypatch):
    oracle, texts = corpus
    monkeypatch.setattr("graphnlp._plumbing.jit._patience", float("inf"))
    whole = oracle.graph.classify(texts, method=method)
    compile_kernels()
    monkeypatch.setattr(overlap, "_CELLS", 200)
    pd.testing.assert_frame_equal(oracle.graph.classify(texts, method=method), whole)
