"""A table by which queries in Browser read typed words, since Cypher cannot stem."""

import re
from collections.abc import Iterable

from graphnlp.graph.snapshot import Snapshot
from graphnlp.text import english
from graphnlp.text.cleaning import MARKS
from graphnlp.text.reader import Reader

_SPELLING = re.compile(r"(?:[^\W_]|['&*]|(?<=\d)[.,:/](?=\d))+")
_PRONOUNS = "i", "you", "he", "she", "it", "we", "they", "that", "there", "who"


def spellings_in(texts: Iterable[str]) -> set[str]:
    """The words of these texts as they were typed, in lower case."""
    pieces = set(" ".join(texts).lower().replace("’", "'").split())
    return set(_SPELLING.findall(" ".join(pieces)))


def spelling_table(graph: Snapshot, reader: Reader, typed: set[str]) -> str:
    """A line for each spelling, with the numbers of its words: "wasn't=12 7;"."""
    settings = graph.header.settings
    words = ([word] for word in graph.sections["form_words"].tolist())
    table = dict(zip(graph.vocabulary.forms, words, strict=True))
    irregular = {*settings.abbreviations, *settings.phrases}
    if settings.english:
        irregular |= english.CONTRACTIONS.keys()
        irregular |= {f"{who}'{clitic}" for who in _PRONOUNS for clitic in english.CLITICS}
    others = sorted(filter(_SPELLING.fullmatch, typed - table.keys() | irregular))
    table |= zip(others, reader.phrases(others), strict=True)
    size = graph.word_nodes.words
    return "".join(
        f"\n{spelling}={' '.join(str(word * (word < size)) for word in words)};"
        for spelling, words in table.items()
        if words and spelling not in MARKS
    )
