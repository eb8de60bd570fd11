"""What is known about words before any comment is read."""

from typing import NamedTuple

import numpy as np

from graphnlp.arrays import Floats, Ints
from graphnlp.learning import lexicon
from graphnlp.text.settings import TextSettings
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD, Vocabulary

_CLEAR_SENTIMENT = 0.25
_LEXICON_SCALE = 0.7


class Priors(NamedTuple):
    sentiments: Floats
    """By word."""
    traits: Floats
    """By form, then trait. A fit learns what each trait is worth, which may be nothing."""

    @property
    def signs(self) -> Ints:
        signs = np.where(self.sentiments > 0, POSITIVE_WORD, NEGATIVE_WORD)
        return (signs * (np.abs(self.sentiments) > _CLEAR_SENTIMENT)).astype(np.int32)


def general_forms(settings: TextSettings) -> list[str]:
    """The words that can be evidence without having been seen in training."""
    return sorted({*lexicon.vader(), *lexicon.pattern()}) if settings.english else []


def priors_for(settings: TextSettings, vocabulary: Vocabulary, form_words: Ints) -> Priors:
    lexicons = (lexicon.vader(), lexicon.pattern()) if settings.english else ({}, {})
    scores = np.array([[scores.get(f, 0.0) for f in vocabulary.forms] for scores in lexicons]).T
    combined, size = scores.sum(axis=1), len(vocabulary.words)
    scored = np.bincount(form_words, combined != 0, size)
    sentiments = np.bincount(form_words, combined, size) / np.maximum(scored, 1)
    traits = _LEXICON_SCALE * np.hstack([np.maximum(scores, 0), np.maximum(-scores, 0)])
    return Priors(sentiments, traits.astype(np.float32))
