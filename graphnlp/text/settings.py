"""How text is read. A graph stores its settings, so training and classifying cannot disagree."""

import csv
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

import Stemmer

from graphnlp._plumbing.resources import DATA
from graphnlp.errors import InputError
from graphnlp.text.cleaning import is_one_word
from graphnlp.text.word_lists import WordLists, shipped

if TYPE_CHECKING:
    from graphnlp.tables.reading import Source

Roots = Literal["stem", "lemma", "none"]
type Dictionary = Mapping[str, str] | Source


def shipped_abbreviations() -> dict[str, str]:
    with (DATA / "abbreviations.csv").open(encoding="utf-8", newline="") as file:
        return {row["written"]: row["meaning"] for row in csv.DictReader(file)}


@dataclass(frozen=True, kw_only=True)
class TextSettings:
    language: str = "english"
    """One of Snowball's languages, or "none". Any but English turns the English-only steps off."""
    roots: Roots = "stem"
    spelling: bool = True
    wordnet: bool = False
    """Read each word as the commonest of its WordNet synonyms."""
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Words and phrases, each with the one to read in its place."""
    word_classes: WordLists = field(default_factory=lambda: shipped("english"))
    """Stop words, negators and conjunctions. Only English has them."""

    def __post_init__(self) -> None:
        if self.language != "none" and self.language not in Stemmer.algorithms():
            raise InputError(
                f"There is no stemmer for the language '{self.language}'. "
                f"Choose none, or one of: {', '.join(Stemmer.algorithms())}."
            )
        if self.roots not in get_args(Roots):
            raise InputError(f"Roots must be one of: {', '.join(get_args(Roots))}.")
        if not self.english and (self.wordnet or self.roots == "lemma"):
            raise InputError("WordNet is English only: leave out --wordnet and --roots lemma.")

    @property
    def english(self) -> bool:
        return self.language == "english"

    @property
    def phrases(self) -> dict[str, str]:
        """What is replaced once the text is in tokens: synonyms, and abbreviations like "w/e"."""
        entries = self.abbreviations.items()
        return {w: meaning for w, meaning in entries if not is_one_word(w)} | dict(self.synonyms)


def text_settings(
    *,
    language: str = "english",
    roots: Roots = "stem",
    spelling: bool = True,
    wordnet: bool = False,
    abbreviations: Dictionary | None = None,
    synonyms: Dictionary | None = None,
) -> TextSettings:
    """A dictionary is a mapping, or a table of two columns: as written, and what it means.

    The user's abbreviations are laid over the English ones that come with graphnlp.
    """
    language = language.casefold()
    own = {written.casefold(): meaning.casefold() for written, meaning in _entries(abbreviations)}
    return TextSettings(
        language=language,
        roots=roots,
        spelling=spelling,
        wordnet=wordnet,
        abbreviations=(shipped_abbreviations() if language == "english" else {}) | own,
        synonyms=dict(_entries(synonyms)),
    )


def _entries(dictionary: Dictionary | None) -> Iterable[tuple[str, str]]:
    if dictionary is None or isinstance(dictionary, Mapping):
        return (dictionary or {}).items()
    from graphnlp.tables.dictionaries import read_dictionary

    return read_dictionary(dictionary).items()
