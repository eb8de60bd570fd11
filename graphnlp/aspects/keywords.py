"""The keywords file: a table that the user may edit, with a row for each aspect and keyword."""

import os
from collections.abc import Iterable, Mapping, Sequence

import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables.dictionaries import read_pairs
from graphnlp.tables.headings import key
from graphnlp.tables.reading import Source
from graphnlp.tables.values import split_words
from graphnlp.tables.writing import write_table

_HEADINGS = ("aspect", "keyword")


def parse_aspects(options: Iterable[str]) -> dict[str, list[str]]:
    """Each aspect's hints, from NAME or NAME=WORD,WORD."""
    aspects: dict[str, list[str]] = {}
    for option in options:
        name, _, hints = option.partition("=")
        if not name.strip() or key(name) in map(key, aspects):
            raise InputError("Give each --aspect a name of its own, as NAME or NAME=WORD,WORD.")
        aspects[name.strip()] = split_words(hints)
    return aspects


def write_keywords(keywords: Mapping[str, Sequence[str]], target: str | os.PathLike[str]) -> None:
    rows = [(aspect, word) for aspect, words in keywords.items() for word in words]
    write_table(pa.table(list(zip(*rows, strict=True)), names=_HEADINGS), target)


def read_keywords(source: Source) -> dict[str, list[str]]:
    """Each aspect's keywords, under the first spelling of its name."""
    spellings: dict[str, str] = {}
    keywords: dict[str, list[str]] = {}
    for aspect, cell, place in read_pairs(source, *_HEADINGS):
        if words := split_words(cell):
            if not aspect:
                raise InputError(f"{place} has a keyword but no aspect: add one.")
            keywords.setdefault(spellings.setdefault(key(aspect), aspect), []).extend(words)
    return keywords
