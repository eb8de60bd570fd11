"""What the starter's topics tell about English words, for making topics and themes of others."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from graphnlp._plumbing.arrays import Floats
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.stores.starter import StarterStore
from graphnlp.text.settings import TextSettings
from graphnlp.text.texts import Texts

_MOST_HINTS = 300
_ONE_MENTION = 0.35
"""What a word's weight counts for in a comment of the usual length."""
_WEAK, _CLEAR, _STRONG = 1.0, 3.0, 5.0
"""Log-odds that a word adds to a topic."""
_WEAK_HINT = 0.7


def hints_for(words: Sequence[str], settings: TextSettings) -> dict[str, float]:
    """The forms that raise the same topics as these words do, each from 0 to 1."""
    if not (words and settings.english):
        return {}
    starter, effects = _effects()
    forms = starter.reader(words).read(Texts.of(words)).forms
    given, profiles = effects[forms[forms < len(effects)]].sum(axis=0) ** 2, effects**2
    cosines = profiles @ given / (np.linalg.norm(profiles, axis=1) * np.linalg.norm(given) + 1e-9)
    strengths = np.interp(effects.max(axis=1), [0, _WEAK, _STRONG], [0, _WEAK_HINT, 1])
    hints = (cosines * strengths).round(2)
    best = np.argsort(-hints, stable=True)[:_MOST_HINTS]
    return {starter.vocabulary.forms[form]: float(hints[form]) for form in best if hints[form]}


def topic_words(settings: TextSettings) -> list[str]:
    """The forms that clearly raise one of the topics."""
    if not settings.english:
        return []
    starter, effects = _effects()
    return [starter.vocabulary.forms[f] for f in np.flatnonzero(effects.max(axis=1) > _CLEAR)]


@cache
def _effects() -> tuple[PhraseGraph, Floats]:
    """The starter; and by form, then topic, the log-odds that one mention adds."""
    starter = StarterStore().snapshot()
    words = starter.sections["form_words"]
    forms = starter.word_nodes.first_form + np.arange(len(words))
    weights = starter.weights[words] + starter.weights[forms]
    lifts = [
        weights[:, head.columns] @ np.subtract(*np.transpose(head.slopes))
        for head in starter.header.heads_of("topic")
    ]
    return starter, np.clip(_ONE_MENTION * np.transpose(lifts), 0, None)
