"""What is known about words before any comment is read. data/README.md says where it is from."""

import csv
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.resources import DATA
from graphnlp.text.english import STOP_WORDS
from graphnlp.text.settings import TextSettings
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD, STAND_INS, Vocabulary
from graphnlp.text.word_lists import shipped, spelt_out

SENTIMENT_COLUMNS = 4
"""A form's first traits say how positive or negative it is. The rest are its vector."""

_SENTIMENT_SCALE, _SEED_SCALE, _VECTOR_SCALE = 0.7, 0.7, 0.012
_CLEAR_SENTIMENT, _CLEAR_OPINION, _LISTED_SENTIMENT = 0.3, 0.35, 0.4
_NEAR_NAME, _STAND_IN_STRENGTH = 0.3, 1.5


class Lexicon(NamedTuple):
    signs: Ints
    """By word: the cue for its sentiment, or 0."""
    opinions: Ints
    """By form: 1 for a word of praise, -1 for one of blame, or 0."""
    lexical: Floats
    """By form, then trait. A fit learns what each trait is worth, which may be nothing."""

    def closeness(self, name: str) -> Floats:
        """How near each form is in meaning to any word of a topic's name, from 0 to 1."""
        rows, table = _lexicon()
        words = "".join(c if c.isalpha() else " " for c in name.casefold()).split()
        named = [rows[word] for word in words if word in rows and word not in STOP_WORDS]
        if not named or not self.lexical.size:
            return np.zeros(len(self.lexical), np.float32)
        forms, names = (
            _unit(vectors[:, SENTIMENT_COLUMNS:]) for vectors in (self.lexical, table[named])
        )
        near: Floats = np.maximum((forms @ names.T).max(axis=1) - _NEAR_NAME, 0) / (1 - _NEAR_NAME)
        return near**2


def general_forms(settings: TextSettings) -> list[str]:
    """The words that can be evidence without having been seen in training."""
    return [form for form in _lexicon()[0] if form not in STAND_INS] if settings.english else []


def lexicon_for(settings: TextSettings, vocabulary: Vocabulary, form_words: Ints) -> Lexicon:
    """A form that the lexicon lacks takes the mean of its word's other forms."""
    size = len(vocabulary.words)
    if not settings.english:
        return Lexicon(
            np.zeros(size, np.int32),
            np.zeros(len(form_words), np.int8),
            np.zeros((len(form_words), 0), np.float32),
        )
    rows, table = _lexicon()
    places = np.array([rows.get(form, -1) for form in vocabulary.forms])
    listed = np.flatnonzero(places >= 0)
    words, known = form_words[listed], table[places[listed]]
    means = np.array([np.bincount(words, column, size) for column in known.T], np.float32).T
    means /= np.maximum(np.bincount(words, minlength=size), 1)[:, None]
    lexical = means[form_words]
    lexical[listed] = known

    sentiments = (means[:, 0] - means[:, 2]) / _SENTIMENT_SCALE
    signs = np.where(sentiments > 0, POSITIVE_WORD, NEGATIVE_WORD)
    signs = (signs * (np.abs(sentiments) > _CLEAR_SENTIMENT)).astype(np.int32)
    scores = (lexical[:, :2] - lexical[:, 2:4]).sum(axis=1) / _SENTIMENT_SCALE
    opinions = np.sign(scores) * (np.abs(scores) > _CLEAR_OPINION)
    return Lexicon(signs, opinions.astype(np.int8), lexical)


@cache
def _lexicon() -> tuple[dict[str, int], Floats]:
    """Each form's row, and the rows of traits. An emoji shares the row of a word."""
    with np.load(DATA / "lexicon.npz") as file:
        rows = dict(zip(file["words"].tobytes().decode().split(), count()))
        sentiment, seeds, vectors = file["sentiment"] / 100, file["seed"], file["vectors"].T
    listed = {
        word: sign
        for name, sign in (("praise", 1), ("blame", -1), ("neither", 0))
        for entry in shipped("opinions")[name]
        for (word,) in spelt_out(entry)
    }
    places = [rows.setdefault(word, len(rows)) for word in listed]
    added, signs = len(rows) - len(seeds), np.array(list(listed.values()))
    sentiment, seeds = np.pad(sentiment, (0, added)), np.pad(seeds, (0, added))
    sentiment[places] = signs * np.maximum(signs * sentiment[places], _LISTED_SENTIMENT)
    seeds[places] = signs
    scores = _SENTIMENT_SCALE * np.column_stack([sentiment, _SEED_SCALE * seeds])
    lengths = _VECTOR_SCALE * (0.6 + 1.5 * np.abs(sentiment))
    vectors = np.pad(vectors, ((0, added), (0, 0))) * lengths[:, None]
    with (DATA / "emoji.csv").open(encoding="utf-8", newline="") as lines:
        rows |= {
            emoji: rows[row["word"]] for row in csv.DictReader(lines) for emoji in row["emoji"]
        }
    table = np.hstack([np.maximum(scores, 0), np.maximum(-scores, 0), vectors])
    rows |= dict(zip(STAND_INS, count(len(table)), strict=False))
    typical = [_STAND_IN_STRENGTH * table[seeds == sign].mean(axis=0) for sign in (1, -1)]
    return rows, np.vstack([table, *typical], dtype="f4")


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
