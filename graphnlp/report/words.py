"""How much a word looks like a name. data/README.md says where the list is from."""

import gzip
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from graphnlp._plumbing.resources import DATA

LISTED = DATA / "ordinary-words.tsv.gz"

_LETTERS = r"\p{L}[\p{L}\p{M}\p{Cf}]*"
_JOINED_TITLE = r"(?i:drs?|mrs?|ms|doctor|nurse)(?=\p{Lu}\p{Ll})"
_CLITIC = r"(?i:['’‘`´](?:s|t|d|m|ll|re|ve)\b)"
_WORD = regex.compile(rf"({_JOINED_TITLE}|{_LETTERS}(?:(?!{_CLITIC})['’]{_LETTERS})*)({_CLITIC})?")


class Kind(IntEnum):
    PLAIN = 0
    """Such as "waiting"."""
    RARE = 1
    """Such as "escalator"."""
    SURNAME = 2
    """An ordinary word that can be a name, such as "brown"."""
    GIVEN_NAME = 3
    """One that is often a name by itself, such as "grace"."""
    UNKNOWN = 4


class Word(NamedTuple):
    start: int
    end: int
    typed: str
    form: str
    kind: Kind
    gap: str
    """What lies between the previous word and this one."""


def words_in(text: str) -> list[Word]:
    words, done = [], 0
    for match in _WORD.finditer(text):
        start, end = match.span(1)
        words.append(Word(start, end, match[1], *_looked_up(match[0], match[1]), text[done:start]))
        done = match.end()
    return words


@lru_cache(maxsize=100_000)
def _looked_up(whole: str, stem: str) -> tuple[str, Kind]:
    """The stem of "Quill's" is looked up, but the whole of "wasn't"."""
    typed = whole if whole != stem and whole[-1] in "tT" else stem
    form = "".join(filter(str.isalpha, unicodedata.normalize("NFKC", typed).casefold()))
    return form, Kind[_listed().get(form, Kind.UNKNOWN.name)]


@cache
def _listed() -> dict[str, str]:
    cells = gzip.decompress(LISTED.read_bytes()).decode().split()
    return dict(zip(cells[::2], cells[1::2], strict=True))
