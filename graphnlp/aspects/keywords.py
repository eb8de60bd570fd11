"""The keywords file: a table that the user may edit, with a row for each aspect and keyword."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence

import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables.headings import cells_of, key, matching
from graphnlp.tables.reading import Source, read_table
from graphnlp.tables.writing import table_writer

_HEADINGS = ("aspect", "keyword")


def parse_aspects(options: Iterable[str]) -> dict[str, list[str]]:
    """Each aspect's hints, from NAME or NAME=WORD,WORD."""
    aspects: dict[str, list[str]] = {}
    for option in options:
        name, _, hints = option.partition("=")
        if not name.strip() or key(name) in map(key, aspects):
            raise InputError("Give each --aspect a name of its own, as NAME or NAME=WORD,WORD.")
        aspects[name.strip()] = _listed(hints)
    return aspects


def write_keywords(keywords: Mapping[str, Sequence[str]], target: str | os.PathLike[str]) -> None:
    rows = [(aspect, word) for aspect, words in keywords.items() for word in words]
    with table_writer(target, inputs=[]) as writer:
        writer.write(pa.table(list(zip(*rows, strict=True)), names=_HEADINGS))


def read_keywords(source: Source) -> dict[str, list[str]]:
    """Each aspect's keywords, under the first spelling of its name."""
    table = read_table(source)
    if not all(matching(table, heading) for heading in _HEADINGS):
        raise InputError(f"{table.name} needs the headings aspect and keyword in its first row.")
    columns = (cells_of(table, heading).to_pylist() for heading in _HEADINGS)
    spellings: dict[str, str] = {}
    keywords: dict[str, list[str]] = {}
    for row, aspect, cell in zip(table.rows, *columns, strict=True):
        if words := _listed(cell):
            if not aspect.strip():
                raise InputError(f"{table.name}, row {row} has a keyword but no aspect: add one.")
            name = spellings.setdefault(key(aspect), aspect.strip())
            keywords.setdefault(name, []).extend(words)
    return keywords


def _listed(text: str) -> list[str]:
    return [word.strip() for word in re.split("[,;]", text) if word.strip()]
