"""The training comments behind a piece of evidence."""

from functools import reduce

import numpy as np

from graphnlp.graph.snapshot import Comment
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.texts import Texts
from graphnlp.verdicts.classifier import Classifier

_PAGE = 200
_MOST_SEARCHED = 5_000


def comments_with(classifier: Classifier, phrase: str, limit: int, in_a_row: bool) -> list[Comment]:
    """The shortest first. A phrase of stop words alone finds none, as those are not indexed."""
    graph, reader = classifier.graph, classifier.reader
    tokens = classifier.read(phrase)
    postings = graph.overlap(np.unique(tokens.words[tokens.is_content]))
    if not postings:
        return []
    numbers = reduce(np.intersect1d, postings)
    numbers = numbers[np.argsort(graph.comment_sizes[numbers], stable=True)]
    if not in_a_row:
        return graph.comments(numbers[:limit])
    wanted = PhraseSet(reader.phrases([phrase]))
    found: list[Comment] = []
    for start in range(0, min(len(numbers), max(limit, _MOST_SEARCHED)), _PAGE):
        page = graph.comments(numbers[start : start + _PAGE])
        read = reader.read(Texts.of([comment.text for comment in page]))
        starts = wanted.find(read.words).starts
        owners = np.searchsorted(read.offsets, starts, "right") - 1
        found += [page[owner] for owner in np.unique(owners)]
        if len(found) >= limit:
            break
    return found[:limit]
