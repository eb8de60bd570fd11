"""The words that a graph knows."""

from dataclasses import dataclass, field

from graphnlp.tables.questions import plain_question
from graphnlp.text.cleaning import BOUNDARY

UNKNOWN, BOUNDARY_WORD, POSITIVE_WORD, NEGATIVE_WORD = range(4)
_RESERVED = ["", BOUNDARY, "(positive word)", "(negative word)"]
STAND_INS = _RESERVED[POSITIVE_WORD:]
"""Also a graph's last two forms, whose weights come from the lexicon alone."""


@dataclass(frozen=True)
class Vocabulary:
    """A *form* is a word as written, in lower case. A *word* is its stem.

    Cues are numbered among the words, under names in brackets that no text can yield.
    """

    words: list[str] = field(default_factory=_RESERVED.copy)
    forms: list[str] = field(default_factory=lambda: _RESERVED[:2])
    frequent: list[str] = field(default_factory=list)
    """The forms that a misspelling may be read as, most frequent first."""


def cue_name(kind: str, value: str) -> str:
    """The word that stands for a question or a feature's value, in any case or punctuation."""
    plain = plain_question(value)
    return f"({' '.join(kind.split())}: {plain})" if plain else ""


def is_cue(word: str) -> bool:
    return word == BOUNDARY or word.startswith("(")
