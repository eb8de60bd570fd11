"""Lemmas and synonyms from nltk's WordNet."""

from functools import cache, lru_cache
from typing import Any

from graphnlp.errors import GraphNLPError

_REMEMBERED = 100_000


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


@cache
def _uses() -> dict[str, int]:
    """How often each sense was seen. nltk's own `count` searches the file at every call."""
    with _wordnet().open("cntlist.rev") as file:
        return {key: int(count) for key, _, count in map(str.split, file.read().splitlines())}


def _count(sense: Any) -> int:
    return _uses().get(sense.key(), 0)


@lru_cache(_REMEMBERED)
def lemma(word: str) -> str:
    """The dictionary form that is in commonest use: "run" for "running", "child" for "children"."""
    wordnet = _wordnet()
    parts = {base: part for part in "rnav" for base in wordnet._morphy(word, part)}
    if len(parts) < 2:
        return str(next(iter(parts), word))
    uses = {base: sum(map(_count, wordnet.lemmas(base, part))) for base, part in parts.items()}
    return str(max(uses, key=uses.__getitem__))


@lru_cache(_REMEMBERED)
def commonest_synonym(word: str) -> str:
    """The commonest word whose main sense is the same as this word's: "doctor" for "physician"."""
    base = lemma(word)
    sense = _main_sense(base)
    if sense is None or not word.isalpha():
        return word
    names = {
        name.name(): _count(name)
        for name in sense.lemmas()
        if name.name().isalpha() and name.name().islower() and _main_sense(name.name()) == sense
    }
    commonest: str = max(names, key=names.__getitem__, default=base)
    return word if commonest == base else commonest


@lru_cache(_REMEMBERED)
def _main_sense(word: str) -> Any:
    senses = _wordnet().lemmas(word)
    return max(senses, key=_count).synset() if senses else None
