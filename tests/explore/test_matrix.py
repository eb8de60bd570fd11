import pandas as pd
from sklearn.svm import LinearSVC

import graphnlp


def named(features, row):
    cells = zip(features.columns, features.matrix[[row]].toarray()[0], strict=True)
    return {name: count for name, count in cells if count}


def test_columns_depend_on_the_graph_and_not_on_the_texts(tiny):
    features = tiny.feature_matrix(["cold food, cold porter", ""], min_comments=3)
    assert features.columns == ["cold", "cold food", "food", "kind", "nurses", "porter", "very"]
    assert named(features, 0) == {"cold": 2, "cold food": 1, "food": 1, "porter": 1}
    assert named(features, 1) == {}
    assert tiny.feature_matrix([], min_comments=3).matrix.shape == (0, 7)
    assert tiny.feature_matrix(["food"], min_comments=99).matrix.shape == (1, 0)


def test_rows_are_the_phrases_that_the_walk_matches(trained, sample):
    texts = list(sample.text[::5])
    features = trained.feature_matrix(texts, min_comments=1)
    for row, text in enumerate(texts):
        walked = {match.phrase: match.frequency for match in trained.phrases(text)}
        assert named(features, row) == walked


def test_given_columns_survive_training_again(rows):
    before = graphnlp.train(rows).feature_matrix(rows.text)
    more = pd.DataFrame({"text": [f"nurse {n}" for n in range(9)], "label": "idea"})
    graph = graphnlp.train(pd.concat([rows, more]))
    assert "nurses" not in graph.feature_matrix([]).columns
    after = graph.feature_matrix(rows.text, columns=before.columns)
    assert (after.matrix != before.matrix).nnz == 0


def test_another_classifier_learns_from_it(trained, sample):
    matrix, _ = trained.feature_matrix(sample.text)
    assert LinearSVC().fit(matrix, sample.label).score(matrix, sample.label) > 0.9
