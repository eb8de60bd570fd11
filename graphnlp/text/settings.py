"""How text is read. A graph stores its settings, so training and classifying cannot disagree."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

import Stemmer

from graphnlp.errors import InputError
from graphnlp.resources import DATA
from graphnlp.text.cleaning import is_one_word

Roots = Literal["stem", "lemma", "none"]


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
