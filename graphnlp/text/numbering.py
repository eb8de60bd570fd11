"""From distinct pieces of text to the numbers of their words: every step that knows a language."""

import re
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from itertools import chain, count, filterfalse, repeat
from operator import itemgetter, or_

import numpy as np
import Stemmer

from graphnlp._plumbing.arrays import Ints
from graphnlp.text import english, tokens, wordnet
from graphnlp.text.cleaning import BOUNDARY, MARKS, words_in
from graphnlp.text.dictionary import not_english
from graphnlp.text.informal import hashtag_words, is_stretched, unstarred, unstretched
from graphnlp.text.settings import TextSettings
from graphnlp.text.spelling import Speller
from graphnlp.text.vocabulary import Vocabulary

_MARK_FLAGS = dict.fromkeys(MARKS, tokens.MARK) | {BOUNDARY: tokens.MARK | tokens.BOUNDARY}
_CLASS_FLAGS = {
    "stop word": tokens.STOP_WORD,
    "negator": tokens.NEGATOR,
    "contrast": tokens.CONTRAST,
    "conjunction": tokens.CONJUNCTION,
    "and": tokens.AND,
    "foreign": tokens.FOREIGN,
}

_NAME = "(name)"
_PLAIN = re.compile(r"(?:([a-z])(?!\1\1))++")
"""A word with no stretched letter."""

Written = tuple[str, int, int, int]
"""A form, the flags that its spelling gives it, and its start and end within its piece."""


class Names(list[str]):
    """Names in order of arrival, which hands out their numbers."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self, count()))

    def number_all(self, names: list[str]) -> list[int]:
        numbers = self.numbers
        new = list(dict.fromkeys(filterfalse(numbers.__contains__, names)))
        self.extend(new)
        numbers.update(zip(new, count(len(numbers))))
        return list(map(numbers.__getitem__, names))


class Numberer:
    """Words that the vocabulary lacks are numbered after its own."""

    def __init__(self, settings: TextSettings, vocabulary: Vocabulary) -> None:
        self.words, self.forms = Names(vocabulary.words), Names(vocabulary.forms)
        self._settings = settings
        self._frequent = vocabulary.frequent if settings.spelling else []
        self._settled = 0
        self.name = np.zeros(2, np.int64)
        """The word and the form of a name that would otherwise be respelt."""
        self._flags = dict(_MARK_FLAGS)
        for name, forms in settings.word_classes.items() if settings.english else ():
            self._flags |= {form: self._flags.get(form, 0) | _CLASS_FLAGS[name] for form in forms}
        self._fixed = {*self._flags, *(english.NUMBERS if settings.english else ())}
        self._roots = _root_finder(settings)
        self._irregular = {*settings.abbreviations, *english.CONTRACTIONS, *english.TITLES}

    def start_respelling(self) -> None:
        """From now on, read a word that has not been numbered yet as a near one."""
        self._settled = len(self.words)
        self.name = np.array([each.number_all([_NAME])[0] for each in (self.words, self.forms)])

    def number(self, pieces: list[str]) -> tuple[Ints, Ints]:
        """How many tokens each piece has; and each token's word, form, flags, start and end."""
        irregular = self._irregular
        written = [
            ((piece, 0, 0, len(piece)),) if plain and piece not in irregular else self._apart(piece)
            for piece, plain in zip(pieces, map(_PLAIN.fullmatch, pieces), strict=True)
        ]
        flat = list(chain.from_iterable(written))
        forms, *spelt = (list(map(itemgetter(i), flat)) for i in range(4))
        words, numbers, classes = self._numbered(forms)
        entries = np.array([words, numbers, *spelt], np.int32)
        entries[2] |= classes
        return np.fromiter(map(len, written), np.int64, len(written)), entries.T

    def _numbered(self, forms: list[str]) -> tuple[list[int], list[int], Ints]:
        if self._settings.wordnet:
            forms = [f if f in self._fixed else wordnet.commonest_synonym(f) for f in forms]
        roots = self._roots(forms)
        flags = self._foreign(forms) if self._settings.english else {}
        typed, corrections = forms, self._corrections(forms, roots, flags)
        if corrections:
            flags |= {form: flags.get(form, 0) | tokens.RESPELT for form in corrections}
            forms = list(map(corrections.get, forms, forms))
            near = list(corrections.values())
            roots = list(map(dict(zip(near, self._roots(near), strict=True)).get, forms, roots))
        classes = map(or_, map(self._flags.get, forms, repeat(0)), map(flags.get, typed, repeat(0)))
        numbers = self.words.number_all(roots), self.forms.number_all(forms)
        return *numbers, np.fromiter(classes, np.int32, len(forms))

    def _foreign(self, forms: list[str]) -> dict[str, int]:
        """The flags of those that are not in the dictionary."""
        return {
            form: tokens.NOT_ENGLISH | tokens.FOREIGN * (not form.isascii())
            for form in not_english(forms)
            if form[:1].isalpha()
        }

    def _apart(self, piece: str) -> list[Written]:
        return [
            (
                form,
                tokens.TITLE * (word in english.TITLES) | tokens.NUMBER * form[0].isdigit(),
                start,
                end,
            )
            for word, start, end in words_in(piece)
            for form in self._spelt_out(word)
        ]

    def _spelt_out(self, word: str) -> Iterable[str]:
        if word in "!?":
            return word, BOUNDARY
        if word[0] == "#" or "*" in word:
            parts = hashtag_words(word[1:]) if word[0] == "#" else unstarred(word)
            return [form for part in parts for form in self._spelt_out(part)]
        if self._settings.english and is_stretched(word):
            word = unstretched(word)
        if "'" not in word and word not in self._irregular:
            return (word,)
        pieces = english.uncontracted(word) if self._settings.english else word.split("'")
        abbreviations = self._settings.abbreviations
        return [form for piece in pieces for form in abbreviations.get(piece, piece).split()]

    def _corrections(
        self, forms: list[str], roots: list[str], foreign: Container[str]
    ) -> dict[str, str]:
        if not (self._settled and self._frequent):
            return {}
        numbers, settled = self.words.numbers, self._settled
        unseen = [
            form
            for form, root in zip(forms, roots, strict=True)
            if numbers.get(root, settled) >= settled and form not in self._fixed
        ]
        if self._settings.english:
            unseen = [
                f for f in unseen if f in foreign and f.isascii() and not english.is_medicine(f)
            ]
        return self._speller.corrections(unseen) if unseen else {}

    @cached_property
    def _speller(self) -> Speller:
        # A short negator is too near too many names: "Dr Nott" must not turn a sentence round.
        short = {form for form in english.NEGATORS if len(form) < 6 and self._settings.english}
        return Speller(list(filterfalse(short.__contains__, self._frequent)))


def _root_finder(settings: TextSettings) -> Callable[[list[str]], list[str]]:
    if settings.roots == "lemma":
        return lambda forms: list(map(wordnet.lemma, forms))
    if settings.roots == "none" or settings.language == "none":
        return list
    stem: Callable[[list[str]], list[str]] = Stemmer.Stemmer(settings.language, 0).stemWords
    return lambda forms: [root or form for root, form in zip(stem(forms), forms, strict=True)]
