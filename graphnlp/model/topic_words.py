"""Widening a topic from the few words that a user gives for it."""

from collections.abc import Sequence

import numpy as np

from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.topic_rules import TopicRule
from graphnlp.model.word_space import RELATED, WordSpace

_MOST_RELATED, _MOST_HINTS = 30, 100
_ONE_MENTION = 0.35
"""What a word's weight counts for in a comment of the usual length."""
_WEAK, _CLEAR, _STRONG = 1.0, 3.0, 5.0
"""Log-odds that a word adds to a topic."""


def related_words(space: WordSpace, rule: TopicRule) -> list[str]:
    """The nearest first. No part of a given phrase is among them: "more staff" is not "staff"."""
    phrases = space.reader.phrases(rule.words)
    scores = space.relatedness(phrases, rule.hints)
    scores[[word for phrase in phrases for word in phrase if word < space.size]] = -np.inf
    nearest = np.argsort(-scores, stable=True)[:_MOST_RELATED]
    return [space.spelling(word) for word in nearest if scores[word] > RELATED]


def hints_from(teacher: PhraseGraph, words: Sequence[str]) -> dict[str, float]:
    """The words of whichever of a graph's topics most of these raise, each from 0 to 1."""
    heads, nodes = teacher.header.heads_of("topic"), teacher.word_nodes
    stems, forms = np.unique(teacher.sections["form_words"], return_index=True)  # the commonest
    weights = teacher.weights[stems] + teacher.weights[nodes.first_form + forms]
    effects = np.zeros((nodes.words, len(heads)))
    for number, head in enumerate(heads):
        lift = weights[:, head.columns] @ np.subtract(*np.transpose(head.slopes))
        effects[stems, number] = np.clip(_ONE_MENTION * lift, 0, None)
    phrases = teacher.reader(words).phrases(words)
    given = np.array(
        [effects[[w for w in each if w < nodes.words]].sum(axis=0) for each in phrases]
    )
    topic = given.mean(axis=0).argmax()
    likeness = np.interp(np.median(given[:, topic]), [_WEAK, _CLEAR], [0, 1])
    hints = (likeness * np.minimum(effects[stems, topic] / _STRONG, 1)).round(2)
    best = np.argsort(-hints, stable=True)[:_MOST_HINTS]
    return {teacher.vocabulary.forms[forms[n]]: float(hints[n]) for n in best if hints[n]}
