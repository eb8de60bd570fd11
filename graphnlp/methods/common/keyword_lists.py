"""Reading a user's keywords."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from graphnlp.errors import InputError

if TYPE_CHECKING:
    from graphnlp.tables.reading import Source

type KeywordList = Source | Mapping[str, Iterable[str]]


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
        keywords = list(_from_table(source))
    if not keywords:
        raise InputError(
            "The list of keywords is empty. Add some, or leave it out for the lexicon."
        )
    return [keyword._replace(text=keyword.text.strip(" .,;:!?")) for keyword in keywords]


def _from_table(source: "Source") -> Iterator[Keyword]:
    from graphnlp.tables.dictionaries import read_pairs

    for text, label, place in read_pairs(source, "keyword", "label", any_first=True):
        if not (text and label):
            raise InputError(f"{place} needs both a keyword and its label.")
        yield Keyword(text, label, place)
