"""From distinct pieces of text to the numbers of their words: every step that knows a language."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, count, filterfalse, repeat
from operator import itemgetter, or_

import Stemmer

from graphnlp.text import english, tokens, wordnet
from graphnlp.text.cleaning import BOUNDARY, MARKS, words_in
from graphnlp.text.dictionary import not_english
from graphnlp.text.settings import TextSettings
from graphnlp.text.spelling import Speller
from graphnlp.text.vocabulary import Vocabulary

_MARK_FLAGS = dict.fromkeys(MARKS, tokens.MARK) | {BOUNDARY: tokens.MARK | tokens.BOUNDARY}
_ENGLISH_CLASSES = {
    tokens.STOP_WORD: english.STOP_WORDS,
    tokens.NEGATOR: english.NEGATORS,
    tokens.CONTRAST: english.CONTRASTS,
    tokens.CONJUNCTION: english.CONJUNCTIONS,
    tokens.AND: frozenset(["and"]),
}
_ENGLISH_FLAGS = _MARK_FLAGS | {
    form: sum(flag for flag, forms in _ENGLISH_CLASSES.items() if form in forms)
    for form in frozenset().union(*_ENGLISH_CLASSES.values())
}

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
        self._flags = _ENGLISH_FLAGS if settings.english else _MARK_FLAGS
        self._fixed = {*self._flags, *(english.NUMBERS if settings.english else ())}
        self._roots = _root_finder(settings)
        self._irregular = {*settings.abbreviations, *english.CONTRACTIONS, *english.TITLES}

    def start_respelling(self) -> None:
        """From now on, read a word that has not been numbered yet as a near one."""
        self._settled = len(self.words)

    def number(self, pieces: list[str]) -> tuple[list[int], list[list[int]]]:
        """How many tokens each piece has; and the tokens' words, forms, flags, starts and ends."""
        irregular = self._irregular
        written = [
            ((p, 0, 0, len(p)),)
            if p.isalpha() and p.isascii() and p not in irregular
            else self._apart(p)
            for p in pieces
        ]
        flat = list(chain.from_iterable(written))
        forms, flags, starts, ends = (list(map(itemgetter(i), flat)) for i in range(4))
        words, numbers, classes = self._numbered(forms)
        return list(map(len, written)), [
            words,
            numbers,
            list(map(or_, flags, classes)),
            starts,
            ends,
        ]

    def _numbered(self, forms: list[str]) -> tuple[list[int], list[int], list[int]]:
        if self._settings.wordnet:
            forms = [f if f in self._fixed else wordnet.commonest_synonym(f) for f in forms]
        roots = self._roots(forms)
        if corrections := self._corrections(forms, roots):
            forms = list(map(corrections.get, forms, forms))
            mended = dict(
                zip(corrections.values(), self._roots([*corrections.values()]), strict=True)
            )
            roots = list(map(mended.get, forms, roots))
        classes = list(map(self._flags.get, forms, repeat(0)))
        return self.words.number_all(roots), self.forms.number_all(forms), classes

    def _apart(self, piece: str) -> list[Written]:
        return [
            (form, tokens.TITLE if word in english.TITLES else 0, start, end)
            for word, start, end in words_in(piece)
            for form in self._spelt_out(word)
        ]

    def _spelt_out(self, word: str) -> Iterable[str]:
        if word in "!?":
            return word, BOUNDARY
        if "'" not in word and word not in self._irregular:
            return (word,)
        parts = english.uncontracted(word) if self._settings.english else word.split("'")
        abbreviations = self._settings.abbreviations
        return [form for part in parts for form in abbreviations.get(part, part).split()]

    def _corrections(self, forms: list[str], roots: list[str]) -> dict[str, str]:
        if not (self._settled and self._frequent):
            return {}
        numbers, settled = self.words.numbers, self._settled
        unseen = [
            form
            for form, root in zip(forms, roots, strict=True)
            if numbers.get(root, settled) >= settled and form not in self._fixed
        ]
        if unseen and self._settings.english:
            unseen = not_english(unseen)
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
