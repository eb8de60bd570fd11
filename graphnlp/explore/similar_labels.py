"""How alike labels are: the cosine between their vectors of phrase counts x idf."""

import numpy as np

from graphnlp.errors import InputError
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.cosine import smoothed_idf
from graphnlp.tables.values import index_of


def similar_labels(graph: Snapshot, label: str) -> dict[str, float]:
    matrix = similarity_matrix(graph)
    name = list(matrix)[index_of(label, list(matrix), "label")]
    others = matrix[name].items()
    return {other: value for other, value in sorted(others, key=lambda o: -o[1]) if other != name}


def similarity_matrix(graph: Snapshot) -> dict[str, dict[str, float]]:
    labels = graph.header.labels
    if not labels:
        raise InputError("This graph has no labels to compare. Train it with --label.")
    counts, sizes = graph.hierarchy.count_profiles()
    idf = smoothed_idf(np.count_nonzero(counts, axis=1).clip(min=1), len(labels))
    vectors = counts * (idf * np.sqrt(sizes))[:, None]
    products = vectors.T @ vectors
    norms = np.sqrt(products.diagonal())
    # Rounding hides the order in which a store happened to add up its phrases.
    cosines = (products / np.outer(norms, norms).clip(min=1e-12)).round(9).tolist()
    rows = (dict(zip(labels, row, strict=True)) for row in cosines)
    return dict(zip(labels, rows, strict=True))
