"""Which words go together: by the lexicon's vectors, and by the company they keep in comments."""

__lazy_modules__ = ["scipy.sparse"]

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp.model.lexicon import SENTIMENT_COLUMNS, general_forms, lexicon_for
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.reader import Reader
from graphnlp.text.settings import TextSettings
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import CONJUNCTION, CONTRAST, NEGATOR, TITLE
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import Vocabulary
from graphnlp.text.word_lists import shipped

MOST_COMMENTS = 20_000
"""More add little to what is known of a word's company, so callers give a sample."""
FEWEST_COMMENTS = 3
"""Fewer tell nothing about a word."""

_MOST_CONTEXTS, _WIDTH = 3_000, 60
_CONTEXT_POWER = 0.75
_ENOUGH_CLAUSES = 1_000
"""With this many, a word's company is trusted half as far as it can be."""
_MEANING, _COMPANY, _HINT, _TONE, _BREADTH = 0.7, 0.74, 0.51, 0.23, 0.18
_STAND_IN = 0.6
"""How much of a word's nearness in meaning stands in for company that is not known."""


class WordSpace:
    def __init__(self, texts: Sequence[str], settings: TextSettings, support: int = 1) -> None:
        """Nothing is learnt about a word that fewer than `support` of the texts have."""
        self.reader = reader = Reader(settings, Vocabulary())
        self.tokens = tokens = reader.read(Texts.of(texts))
        general = reader.read(Texts.of(general_forms(settings)))
        vague = reader.phrases(shipped("vague-words")["never"] if settings.english else [])
        self.size = len(reader.words)
        self.form_words = form_words = np.zeros(len(reader.forms), np.int32)
        form_words[general.forms], form_words[tokens.forms] = general.words, tokens.words
        vocabulary = Vocabulary(list(reader.words), list(reader.forms))
        lexicon = lexicon_for(settings, vocabulary, form_words)

        self.owners: Ints = np.arange(len(texts)).repeat(np.diff(tokens.offsets))
        """Each token's comment."""
        self.is_content = tokens.is_content & ~tokens.are(NEGATOR | CONTRAST | CONJUNCTION | TITLE)
        self.frequencies: Ints = self.words_by(Units.of(tokens)).sum(axis=0)
        """How many comments have each word."""
        self.is_specific: Bools = np.array([len(w) > 1 and w.isalpha() for w in reader.words])
        self.is_specific[[phrase[0] for phrase in vague if len(phrase) == 1]] = False
        self.is_specific[general.words[~general.is_content]] = False
        self.is_opinion: Bools = np.bincount(form_words, lexicon.opinions, self.size) != 0
        self._is_known = self.frequencies >= max(support, FEWEST_COMMENTS)

        uses = np.unique(self.owners << 32 | tokens.forms) & 0xFFFFFFFF
        uses = np.bincount(uses, minlength=len(form_words))
        self.form_frequencies: Ints = uses * (uses >= support) * self._is_known[form_words]
        """How many comments have each form, or 0 if too few to tell."""
        self._tones = lexicon.opinions
        self._meanings = _centred(
            _unit(lexicon.lexical[:, SENTIMENT_COLUMNS:]), self.form_frequencies >= FEWEST_COMMENTS
        )
        order = np.lexsort(([-len(form) for form in reader.forms], self.form_frequencies))
        self.usual_forms = np.zeros(self.size, np.int64)
        """Each word's commonest, or else its shortest."""
        self.usual_forms[form_words[order]] = order

    def spelling(self, word: int) -> str:
        return self.reader.forms[int(self.usual_forms[word])]

    def words_by(self, units: Units) -> csr_array:
        """1 where a unit has a content word."""
        places = np.flatnonzero(self.is_content)
        cells = np.searchsorted(units.starts, places, "right") - 1, self.tokens.words[places]
        return csr_array((np.ones(len(places), np.int64), cells), (len(units), self.size)).sign()

    def comments_with(self, phrases: Sequence[Sequence[int]]) -> Ints:
        return np.unique(self.owners[PhraseSet(phrases).find(self.tokens.words).starts])

    def relatedness(
        self, phrases: Sequence[str], hints: Mapping[str, float] | None = None
    ) -> Floats:
        """Of each form to the subject of some phrases. `hints` are from 0 to 1.

        A form that is commoner than the phrases is marked down, since it is about more than they.
        """
        given, words = self._forms_of(phrases), self.form_words
        meaning = _nearness(self._meanings, given)
        company = _nearness(self._company, [words[forms] for forms in given])[words]
        trust = self._trust * company.any()
        tone = sum(self._tones[forms].sum() for forms in given) / len(given)
        hinted, hints = np.zeros(len(words)), hints or {}
        for forms, hint in zip(self._forms_of(list(hints)), hints.values(), strict=True):
            hinted[forms[:1]] = hint
        mentions = len(self.comments_with(self.reader.phrases(phrases)))
        scores = (
            _MEANING * (meaning if self._meanings.size else company)
            + _COMPANY * (trust * company + (1 - trust) * _STAND_IN * meaning)
            + _HINT * hinted
            + _TONE * tone * self._tones
            - _BREADTH * np.log1p(self.form_frequencies / (mentions + 5))
        )
        usable = self.is_specific[words] & ((self.form_frequencies > 0) | (meaning != 0))
        return np.where(usable, scores, -np.inf)

    def _forms_of(self, phrases: Sequence[str]) -> list[Ints]:
        """A form that is new here stands as its word's usual one. A new word is left out."""
        tokens = self.reader.read(Texts.of(phrases))
        usual = self.usual_forms.take(tokens.words, mode="clip")
        forms = np.where(tokens.forms < len(self.form_words), tokens.forms, usual)
        kept = tokens.is_content & (tokens.words < self.size)
        return [forms[start:stop][kept[start:stop]] for start, stop in pairwise(tokens.offsets)]

    @cached_property
    def _clauses(self) -> csr_array:
        return self.words_by(Units.of(self.tokens, "phrase"))

    @property
    def _trust(self) -> float:
        clauses: int = self._clauses.shape[0]
        return clauses / (clauses + _ENOUGH_CLAUSES)

    @cached_property
    def _company(self) -> Floats:
        """Each word's positive pointwise mutual information with the others of its clauses,
        reduced by a singular value decomposition (Levy, Goldberg and Dagan, 2015)."""
        from sklearn.utils.extmath import randomized_svd

        commonest = np.argsort(-self.frequencies, stable=True)[:_MOST_CONTEXTS]
        words = commonest[self._is_known[commonest]]
        together = (self._clauses[:, words].T @ self._clauses[:, words]).toarray()
        np.fill_diagonal(together, 0)
        vectors = np.zeros((self.size, min(_WIDTH, len(words))))
        if together.any():
            totals = together.sum(axis=0)
            contexts = totals**_CONTEXT_POWER
            expected = np.outer(totals, contexts / contexts.sum())
            information = np.log(np.maximum(together / np.maximum(expected, 1e-9), 1))
            axes, sizes, _ = randomized_svd(information, vectors.shape[1], random_state=0)
            vectors[words] = _unit(axes * np.sqrt(sizes)) * information.any(axis=1)[:, None]
        return _centred(vectors, vectors.any(axis=1))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def _centred(vectors: Floats, typical: Bools) -> Floats:
    """Less what the typical words have in common. A word without a vector stays without."""
    mean = vectors[typical].sum(axis=0) / (typical.sum() + 50)
    return _unit(vectors - mean) * vectors.any(axis=1)[:, None]


def _nearness(vectors: Floats, phrases: list[Ints]) -> Floats:
    """The cosine of each vector with the phrases' centre."""
    centre = sum(_unit(vectors[phrase].sum(axis=0)) for phrase in phrases)
    return vectors @ _unit(np.asarray(centre))
