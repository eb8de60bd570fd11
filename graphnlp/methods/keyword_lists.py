"""Reading a user's keywords."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, Union

from graphnlp.errors import InputError

if TYPE_CHECKING:
    from graphnlp.tables.reading import Source

KeywordList: TypeAlias = Union["Source", Mapping[str, Iterable[str]]]


class Keyword(NamedTuple):
    text: str
    label: str
    place: str
    """Where it was given, for messages."""


def read_keywords(source: KeywordList) -> list[Keyword]:
    if isinstance(source, Mapping):
        keywords = [
            Keyword(text, str(label), f"The list for '{label}'")
            for label, texts in source.items()
            for text in ([texts] if isinstance(texts, str) else texts)
        ]
    else:
        keywords = _from_table(source)
    if not keywords:
        raise InputError(
            "The list of keywords is empty. Add some, or leave it out for the lexicon."
        )
    return [keyword._replace(text=keyword.text.strip(" .,;:!?")) for keyword in keywords]


def _from_table(source: "Source") -> list[Keyword]:
    """The keywords are in the column so named, or else in the only one beside the labels."""
    from graphnlp.tables.headings import matching
    from graphnlp.tables.reading import read_table

    table = read_table(source)
    labels = matching(table, "label")
    texts = matching(table, "keyword") or [*set(range(table.data.num_columns)) - set(labels)]
    if len(labels) != 1 or len(texts) != 1:
        raise InputError(f"{table.name} needs the headings keyword and label in its first row.")
    keywords = []
    columns = (table.strings(index).to_pylist() for index in (*texts, *labels))
    for row, text, label in zip(table.rows, *columns, strict=True):
        if bool(text.strip()) != bool(label.strip()):
            raise InputError(f"{table.name}, row {row} needs both a keyword and its label.")
        if text.strip():
            keywords.append(Keyword(text, label, f"{table.name}, row {row}"))
    return keywords
