"""Reading a user's table of two columns: abbreviations, synonyms or keywords."""

from collections.abc import Iterator
from typing import NamedTuple

from graphnlp.errors import InputError
from graphnlp.tables.headings import matching
from graphnlp.tables.reading import Source, read_table


class Pair(NamedTuple):
    first: str
    second: str
    place: str
    """Where it was given, for messages."""


def read_pairs(
    source: Source, first: str, second: str, *, any_first: bool = False
) -> Iterator[Pair]:
    """The rows under two headings. With `any_first`, the only other column will do as the first."""
    table = read_table(source)
    firsts, seconds = matching(table, first), matching(table, second)
    if any_first and not firsts:
        firsts = [*set(range(table.data.num_columns)) - set(seconds)]
    if len(firsts) != 1 or len(seconds) != 1:
        raise InputError(f"{table.name} needs the headings {first} and {second} in its first row.")
    columns = (table.strings(index).to_pylist() for index in (*firsts, *seconds))
    for row, left, right in zip(table.rows, *columns, strict=True):
        if left.strip() or right.strip():
            yield Pair(left.strip(), right.strip(), f"{table.name}, row {row}")


def read_dictionary(source: Source) -> dict[str, str]:
    entries: dict[str, str] = {}
    for *cells, place in read_pairs(source, "written", "meaning"):
        written, meaning = (" ".join(cell.casefold().split()) for cell in cells)
        if not (written and meaning):
            raise InputError(f"{place} needs both a word and its meaning.")
        if entries.setdefault(written, meaning) != meaning:
            raise InputError(f"{place} gives a word a second meaning. Keep one.")
    return entries
