"""Texts as a sparse matrix of phrase frequencies, for any other classifier."""

import io
from collections.abc import Sequence
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from scipy import sparse

from graphnlp._plumbing.output import Target, output_file
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.texts import Texts, blocks
from graphnlp.verdicts.classifier import Classifier

_BLOCK_BYTES = 1 << 20


class FeatureMatrix(NamedTuple):
    matrix: sparse.csr_array
    """How many times each text holds each phrase."""
    columns: list[str]

    def save(self, target: Target) -> None:
        """As a file that `scipy.sparse.load_npz` reads, with one more array, `columns`."""
        packed = io.BytesIO()
        sparse.save_npz(packed, self.matrix)
        with (
            ZipFile(packed, "a", ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("columns.npy", "w") as entry,
        ):
            np.save(entry, np.array(self.columns, str))
        with output_file(target) as file:
            file.write(packed.getbuffer())


def feature_matrix(
    classifier: Classifier, texts: Texts, min_comments: int, columns: Sequence[str] | None
) -> FeatureMatrix:
    if columns is None:
        columns = sorted(classifier.graph.hierarchy.common_phrases(min_comments))
    return FeatureMatrix(_frequencies(classifier, texts, list(columns)), list(columns))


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
