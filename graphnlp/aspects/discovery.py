"""Finding each aspect's keywords in unlabelled reviews, with latent Dirichlet allocation."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from sklearn.decomposition import LatentDirichletAllocation

from graphnlp._plumbing.arrays import Floats
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import InputError
from graphnlp.text.reader import Reader
from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import BOUNDARY, CONJUNCTION, CONTRAST, NEGATOR, TITLE, Tokens
from graphnlp.text.vocabulary import Vocabulary

_MOST_REVIEWS, _SENTENCES_AN_ASPECT = 50_000, 2_000
_SUPPORT = 5
"""A keyword is in at least this many sentences."""
_PASSES, _SPARE_TOPICS = 15, 2
_SEED_WEIGHT = 5
"""An aspect's name or hint counts this many times, so that a topic forms around it."""
_RELEVANCE = 0.6
"""Sievert and Shirley's lambda: 1 ranks a topic's words by probability, and 0 by lift."""


def discover_keywords(
    reviews: Sequence[str],
    aspects: Mapping[str, Sequence[str]],
    *,
    top: int = 10,
    progress: Progress = unseen,
    **settings: Any,
) -> dict[str, list[str]]:
    """The `top` words of each aspect's topic. `aspects` gives each name any hints of its meaning.

    Sentences are the documents, because a review covers many aspects and a sentence few.
    """
    reader = Reader(text_settings(**settings), Vocabulary())
    sample = np.random.default_rng(0).permutation(len(reviews))[:_MOST_REVIEWS]
    tokens = reader.read(Texts.of([reviews[row] for row in sample]))
    counts = _words_by_sentence(tokens, len(reader.words))
    is_word = np.array([len(word) > 1 and word.isalpha() for word in reader.words])
    words = np.flatnonzero(is_word & (counts.sum(axis=0) >= _SUPPORT))
    seeds = [_seeds(reader, words.tolist(), name, hints) for name, hints in aspects.items()]
    counts = counts[:, words]

    progress("Finding topics", 0, None)
    weights = _topic_weights(counts, seeds)
    topic_given_word = weights / weights.sum(axis=0)
    affinity = [topic_given_word[:, columns].mean(axis=1) for columns in seeds]
    _, matched = linear_sum_assignment(affinity, maximize=True)
    relevance = np.log(weights) - (1 - _RELEVANCE) * np.log(counts.sum(axis=0))
    return {
        name: [
            reader.forms[np.bincount(tokens.forms[tokens.words == word]).argmax()]
            for word in words[np.argsort(-relevance[topic], stable=True)[:top]]
        ]
        for name, topic in zip(aspects, matched, strict=True)
    }


def _words_by_sentence(tokens: Tokens, words: int) -> csr_array:
    """1 where a sentence has a content word."""
    kept = tokens.is_content & ~tokens.are(NEGATOR | CONTRAST | CONJUNCTION | TITLE)
    sentences, rows = np.unique(tokens.are(BOUNDARY).cumsum()[kept], return_inverse=True)
    places = rows, tokens.words[kept]
    return csr_array((np.ones(len(rows)), places), shape=(len(sentences), words)).sign()


def _seeds(reader: Reader, words: list[int], name: str, hints: Sequence[str]) -> list[int]:
    """Where the words of an aspect's name and hints stand among `words`."""
    phrases = reader.phrases([name.replace("_", " "), *hints])
    columns = [words.index(word) for phrase in phrases for word in phrase if word in words]
    if not columns:
        raise InputError(
            f"Fewer than {_SUPPORT} sentences mention '{name}': give more reviews, or words that "
            f'reviewers use for it, as in --aspect "{name}=WORD,WORD".'
        )
    return columns


def _topic_weights(counts: csr_array, seeds: list[list[int]]) -> Floats:
    """How often each topic (a row) yields each word.

    Each aspect brings equally many sentences, or general praise would take every topic.
    """
    random = np.random.default_rng(0)
    pools = [np.flatnonzero(counts[:, columns].sum(axis=1)) for columns in seeds]
    pools.append(np.arange(counts.shape[0]))
    rows = np.concatenate([random.choice(pool, _SENTENCES_AN_ASPECT) for pool in pools])
    emphasis = np.ones(counts.shape[1])
    emphasis[np.concatenate(seeds)] = _SEED_WEIGHT
    model = LatentDirichletAllocation(
        len(seeds) + _SPARE_TOPICS, max_iter=_PASSES, mean_change_tol=0.01, random_state=0
    )
    return np.asarray(model.fit((counts[rows] * emphasis).tocsr()).components_)
