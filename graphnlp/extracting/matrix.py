"""Texts as a sparse matrix of phrase frequencies, for any other classifier."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphnlp.api import Graph
from graphnlp.extracting.census import common_phrases
from graphnlp.graph.inputs import Inputs
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.texts import Texts, blocks
from graphnlp.verdicts.classifier import Classifier

_BLOCK_BYTES = 1 << 20


class FeatureMatrix(NamedTuple):
    matrix: sparse.csr_array
    """How many times each text holds each phrase."""
    columns: list[str]


def feature_matrix(
    graph: Graph,
    texts: Iterable[str],
    *,
    min_comments: int = 2,
    columns: Sequence[str] | None = None,
) -> FeatureMatrix:
    """A column for each phrase in at least `min_comments` training comments, in sorted order.

    The columns depend on the graph and never on `texts`. To keep them when the graph is trained
    again, pass the earlier `columns`.
    """
    given = Inputs.of(texts).texts

    def extract(classifier: Classifier) -> FeatureMatrix:
        stored = classifier.graph
        names = sorted(common_phrases(stored, min_comments)) if columns is None else list(columns)
        return FeatureMatrix(_frequencies(classifier, given, names), names)

    return graph.using(extract)


def _frequencies(classifier: Classifier, texts: Texts, names: list[str]) -> sparse.csr_array:
    reader = classifier.reader
    numbers: dict[tuple[int, ...], int] = {}  # two names may be read as the same words
    columns = [numbers.setdefault(tuple(words), len(numbers)) for words in reader.phrases(names)]
    phrases, parts = PhraseSet(list(numbers)), []
    for rows in blocks(texts.offsets, _BLOCK_BYTES):
        tokens = reader.read(texts.part(rows))
        found = phrases.find(tokens.words)
        owners = np.searchsorted(tokens.offsets, found.starts, "right") - 1
        places = owners.astype(np.int32), found.phrases.astype(np.int32)  # as scikit-learn wants
        shape = len(tokens.texts), len(numbers)
        parts.append(sparse.csr_array((np.ones(len(owners), np.int32), places), shape))
    return sparse.vstack(parts, format="csr")[:, columns].sorted_indices()
