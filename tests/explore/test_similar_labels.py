import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from graphnlp import InputError


def test_the_matrix_is_the_cosine_of_counts_times_idf(tiny, rows):
    counts = {m.phrase: m.counts for text in rows.text for m in tiny.phrases(text)}
    table = pd.DataFrame(counts)
    vectors = table * np.log((len(table) + 1) / (table > 0).sum())
    matrix = pd.DataFrame(tiny.similarity_matrix())
    assert list(matrix) == list(matrix.index) == tiny.labels
    np.testing.assert_allclose(matrix, cosine_similarity(vectors), atol=1e-8)


def test_the_other_labels_are_ranked(tiny):
    ranked = tiny.similar_labels(" IDEA")
    assert list(ranked) == ["praise", "complaint"]
    assert 1 > ranked["praise"] > ranked["complaint"] > 0
    with pytest.raises(InputError, match="complaint, idea, praise"):
        tiny.similar_labels("query")
