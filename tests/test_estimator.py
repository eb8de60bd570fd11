import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from graphnlp.estimator import GraphClassifier

CLEAR = ["Rude staff and a dirty ward", "Kind and caring nurses"]


@pytest.fixture(scope="module")
def fitted(sample):
    return GraphClassifier().fit(sample[["text", "question"]], sample["label"])


@pytest.mark.parametrize(
    "labels", [(10, 2), (-1, 1), (True, False), (1.0, 0.0), ("a", "A"), ("", " "), ("b", "Z")]
)
def test_labels_of_any_type_come_back_as_given(sample, labels):
    y = np.where(sample["label"] == "complaint", *labels)
    model = GraphClassifier().fit(sample["text"], y)
    assert model.predict(CLEAR).tolist() == list(labels)
    assert model.predict(CLEAR).dtype == y.dtype
    assert model.classes_[model.predict_proba(CLEAR).argmax(axis=1)].tolist() == list(labels)


def test_it_agrees_with_a_graph_trained_directly(fitted, trained, sample):
    rows = sample[:50]
    expected = trained.classify(rows["text"], rows["question"], details=True)
    given = fitted.predict_proba(rows[["text", "question"]])
    assert given[:, 0] == pytest.approx(expected["probability_complaint"].to_numpy())


def test_a_second_column_is_the_question(fitted):
    asked = [["Nothing", "What could we do better?"], ["Nothing", "What was good?"]]
    assert fitted.predict(asked).tolist() == ["praise", "complaint"]


def test_blanks_get_the_commonest_label(fitted, sample):
    blanks = ["", None, np.nan, "zxq vrb"]
    shares = sample["label"].value_counts(normalize=True).sort_index()
    assert fitted.predict(blanks).tolist() == [shares.idxmax()] * 4
    assert np.allclose(fitted.predict_proba(blanks), shares)


def test_a_label_whose_texts_are_all_blank_keeps_its_column(sample):
    model = GraphClassifier().fit([*sample["text"], ""], [*sample["label"], "a"])
    assert model.predict_proba(CLEAR)[:, 0].tolist() == [0, 0]
    assert model.predict(CLEAR).tolist() == ["complaint", "praise"]


def test_it_survives_pickling_and_a_clone_is_unfitted(fitted):
    assert (
        pickle.loads(pickle.dumps(fitted)).predict_proba(CLEAR) == fitted.predict_proba(CLEAR)
    ).all()
    with pytest.raises(NotFittedError):
        clone(fitted).predict(CLEAR)


def test_it_cross_validates_in_a_pipeline(sample):
    pipeline = make_pipeline(FunctionTransformer(np.char.upper), GraphClassifier())
    texts = sample["text"].to_numpy(str)
    assert cross_val_score(pipeline, texts, sample["label"], cv=2, scoring="roc_auc").min() > 0.7


def test_a_grid_search_finds_the_better_method(sample):
    grid = [{"method": ["similarity"], "method_options": [{"k": 1}]}, {"method": ["weighted"]}]
    search = GridSearchCV(GraphClassifier(), grid, cv=2, error_score="raise")
    assert search.fit(sample[["text", "question"]], sample["label"]).best_index_ == 1


def test_more_than_two_columns_are_refused(sample):
    with pytest.raises(ValueError, match="two columns"):
        GraphClassifier().fit(sample, sample["label"])


def test_a_frames_columns_are_found_by_name(sample):
    fitted = GraphClassifier().fit(sample[["text", "question"]], sample["label"])
    swapped = fitted.predict(sample[["question", "text"]])
    assert (swapped == fitted.predict(sample[["text", "question"]])).all()
