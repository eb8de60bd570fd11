import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from graphnlp import InputError
from graphnlp.extracting.phrases import matched_phrases
from graphnlp.extracting.similarity import similar_labels, similarity_matrix


def test_the_matrix_is_the_cosine_of_counts_times_idf(small, rows):
    counts = {m.phrase: m.counts for text in rows.text for m in matched_phrases(small, text)}
    table = pd.DataFrame(counts)
    vectors = table * np.log((len(table) + 1) / (table > 0).sum())
    matrix = pd.DataFrame(similarity_matrix(small))
    assert list(matrix) == list(matrix.index) == small.labels
    np.testing.assert_allclose(matrix, cosine_similarity(vectors), atol=1e-8)


def test_the_other_labels_are_ranked(small):
    ranked = similar_labels(small, " IDEA")
    assert list(ranked) == ["praise", "complaint"]
    assert 1 > ranked["praise"] > ranked["complaint"] > 0
    with pytest.raises(InputError, match="complaint, idea, praise"):
        similar_labels(small, "query")
