"""Widening a topic from the few words that a user gives for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphnlp.graph.topic_rules import TopicRule
from graphnlp.model.word_space import FEWEST_COMMENTS, WordSpace

_RELATED, _SAME_SENSE = 1.0, 0.8
"""The relatedness at which a word joins a topic, and at which another form of it comes along."""
_MOST_RELATED = 30


class Widening(NamedTuple):
    related: list[str]
    """The nearest first."""
    excluded: list[str]
    """Forms that share a stem with the topic's words, and not their sense: "medical" for one."""


def widening(space: WordSpace, rule: TopicRule) -> Widening:
    """No part of a given phrase is related to it: "more staff" is not "staff"."""
    phrases, words = space.reader.phrases(rule.words), space.form_words
    scores, forms = space.relatedness(rule.words, rule.hints), space.reader.forms
    given = {word for phrase in phrases for word in phrase}
    related: dict[int, str] = {}
    usual, is_known = space.usual_forms[words], space.form_frequencies >= FEWEST_COMMENTS
    is_usual = scores[usual] > _SAME_SENSE
    joins = (scores > _RELATED) & (is_usual | is_known)
    for form in sorted(np.flatnonzero(joins), key=lambda form: -scores[form]):
        if words[form] not in given and len(related) < _MOST_RELATED:
            related.setdefault(words[form], forms[usual[form] if is_usual[form] else form])
    matched = np.isin(words, [*related, *(phrase[0] for phrase in phrases if len(phrase) == 1)])
    doubted = np.flatnonzero(matched & (scores < _SAME_SENSE) & is_known)
    listed = [*rule.words, *related.values()]
    excluded = [forms[f] for f in doubted if not is_among(forms[f], listed)]
    return Widening(list(related.values()), sorted(excluded))


def is_among(word: str, words: Sequence[str]) -> bool:
    """But for case, or an English plural."""
    pairs = (sorted((word.lower(), other.lower()), key=len) for other in words)
    return any(b in (a, f"{a}s", f"{a}es", f"{a[:-1]}ies") for a, b in pairs)
