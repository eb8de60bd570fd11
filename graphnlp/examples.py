"""The training comments behind a piece of evidence."""

from functools import reduce

import numpy as np

from graphnlp.graph.snapshot import Comment, Snapshot
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.reader import Reader
from graphnlp.text.texts import Texts

_PAGE = 200
_MOST_SEARCHED = 5_000


def comments_with(
    graph: Snapshot, reader: Reader, phrase: str, *, in_a_row: bool, limit: int
) -> list[Comment]:
    """The shortest first. A phrase of stop words alone finds none, as those are not indexed."""
    tokens = reader.read(Texts.of([phrase]))
    holders = graph.overlap(np.unique(tokens.words[tokens.is_content]))
    if not holders:
        return []
    numbers = reduce(np.intersect1d, holders)
    numbers = numbers[np.argsort(graph.comment_sizes[numbers], stable=True)]
    if not in_a_row:
        return graph.comments(numbers[:limit])
    wanted = PhraseSet(reader.phrases([phrase]))
    found: list[Comment] = []
    for start in range(0, min(len(numbers), max(limit, _MOST_SEARCHED)), _PAGE):
        page = graph.comments(numbers[start : start + _PAGE])
        read = reader.read(Texts.of([comment.text for comment in page]))
        owners = np.searchsorted(read.offsets, wanted.find(read.words).starts, "right") - 1
        found += [page[owner] for owner in np.unique(owners)]
        if len(found) >= limit:
            break
    return found[:limit]
