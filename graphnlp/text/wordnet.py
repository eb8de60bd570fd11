"""Lemmas and synonyms from nltk's WordNet."""

from functools import cache
from typing import Any

from graphnlp.errors import GraphNLPError


@cache
def _wordnet() -> Any:
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError as error:
        raise GraphNLPError(
            "Lemmas and WordNet synonyms need WordNet's data: "
            "run python -m nltk.downloader wordnet omw-1.4"
        ) from error
    return wordnet


def lemma(word: str) -> str:
    """The dictionary form that is in commonest use: "run" for "running", "child" for "children"."""
    wordnet = _wordnet()
    bases = {
        base: sum(sense.count() for sense in wordnet.lemmas(base, part))
        for part in "rnav"
        for base in wordnet._morphy(word, part)
    }
    return max(bases, key=bases.__getitem__, default=word)


def commonest_synonym(word: str) -> str:
    """The commonest word whose main sense is the same as this word's: "doctor" for "physician"."""
    base = lemma(word)
    sense = _main_sense(base)
    if sense is None:
        return word
    names = {
        name.name(): name.count()
        for name in sense.lemmas()
        if name.name().isalpha() and name.name().islower() and _main_sense(name.name()) == sense
    }
    commonest: str = max(names, key=names.__getitem__, default=base)
    return word if commonest == base else commonest


def _main_sense(word: str) -> Any:
    senses = _wordnet().lemmas(word)
    return max(senses, key=lambda sense: sense.count()).synset() if senses else None
