"""How alike labels are: the cosine between their vectors of phrase counts x idf."""

import numpy as np

from graphnlp.api import Graph
from graphnlp.errors import InputError
from graphnlp.extracting.census import count_profiles
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.cosine import smoothed_idf
from graphnlp.values import index_of


def similarity_matrix(graph: Graph) -> dict[str, dict[str, float]]:
    """Every label's similarity to every label, from 0 to 1, as `pandas.DataFrame` takes it."""
    return graph.store.read(_cosines)


def similar_labels(graph: Graph, label: str) -> dict[str, float]:
    """The other labels, the most similar first."""
    matrix = similarity_matrix(graph)
    name = list(matrix)[index_of(label, list(matrix), "label")]
    others = matrix[name].items()
    return {other: value for other, value in sorted(others, key=lambda o: -o[1]) if other != name}


def _cosines(graph: Snapshot) -> dict[str, dict[str, float]]:
    labels = graph.header.labels
    if not labels:
        raise InputError("This graph has no labels to compare. Train it with --label.")
    counts, sizes = count_profiles(graph)
    idf = smoothed_idf(np.count_nonzero(counts, axis=1).clip(min=1), len(labels))
    vectors = counts * (idf * np.sqrt(sizes))[:, None]
    products = vectors.T @ vectors
    norms = np.sqrt(products.diagonal())
    # Rounding hides the order in which a store happened to add up its phrases.
    cosines = (products / np.outer(norms, norms).clip(min=1e-12)).round(9).tolist()
    rows = (dict(zip(labels, row, strict=True)) for row in cosines)
    return dict(zip(labels, rows, strict=True))
