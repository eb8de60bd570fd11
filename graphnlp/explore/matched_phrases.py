"""Every phrase of the graph that a text holds."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.verdict import Span


@dataclass(frozen=True, kw_only=True)
class MatchedPhrase:
    phrase: str
    """As the training comments mostly spell it, which may not be as this text does."""
    frequency: int
    """How many times this text holds it."""
    spans: list[Span]
    counts: dict[str, int]
    """The training comments that hold it, by label."""
    parents: list[str]
    """The phrase less its last word, then less its first. A single word has none."""


def matched_phrases(classifier: Classifier, text: str) -> list[MatchedPhrase]:
    hierarchy, tokens = classifier.graph.hierarchy, classifier.read(text)
    places = defaultdict(list)
    for reach, nodes in enumerate(hierarchy.walk(tokens).phrases):
        for last in np.flatnonzero(nodes).tolist():
            places[int(nodes[last])].append((last - reach, last))
    phrases = {phrase.node: phrase for phrase in hierarchy.phrases(places)}
    found = [
        MatchedPhrase(
            phrase=phrase.text,
            frequency=len(places[node]),
            spans=[tokens.span(0, *place) for place in places[node]],
            counts=phrase.counts,
            parents=[phrases[parent].text for parent in phrase.parent_nodes],
        )
        for node, phrase in phrases.items()
    ]
    return sorted(found, key=lambda phrase: -phrase.frequency)
