import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import recall_score, roc_auc_score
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


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ((10, 2), ["10", "2"]),
        (("not ok", "5 stars"), ["not ok", "5 stars"]),
        (("a", "A"), ["a (1)", "A (0)"]),
    ],
)
def test_explanations_call_labels_by_their_own_names(sample, labels, names):
    model = GraphClassifier().fit(sample["text"], np.where(sample["label"] == "complaint", *labels))
    assert [model.graph_.explain(text).predicted for text in CLEAR] == names


@pytest.mark.parametrize("method", ["transfer", "keywords", "longest-match"])
def test_predict_is_the_likeliest_even_in_a_tie(method):
    texts, labels = ["ward", "rude", "ward", "kind", "lovely"], ["a", "a", "b", "b", "b"]
    model = GraphClassifier(method=method).fit(texts, labels)
    likeliest = model.classes_[model.predict_proba(texts).argmax(axis=1)]
    assert (
        model.predict(texts).tolist()
        == likeliest.tolist()
        == model.graph_.predict(texts, method=method)
    )


@pytest.mark.parametrize("heavy", [0, 1])
def test_the_heavier_of_two_opposite_labellings_wins_even_after_a_rebuild(sample, heavy):
    train, test = sample[::2], sample[1::2]
    y = np.r_[train["label"] == "praise", train["label"] != "praise"]
    weights = np.repeat([1, 20] if heavy else [20, 1], len(train))
    model = GraphClassifier().fit([*train["text"]] * 2, y, sample_weight=weights)
    truth = (test["label"] == "praise") ^ bool(heavy)
    assert model.score(test["text"], truth) > 0.7
    model.graph_.forget(train["text"][0])
    assert model.score(test["text"], truth) > 0.7


def test_a_weight_of_zero_leaves_the_row_out(sample):
    without = GraphClassifier().fit(sample["text"][99:], sample["label"][99:])
    zeroed = GraphClassifier().fit(sample["text"], sample["label"], 3.0 * (sample.index >= 99))
    assert zeroed.predict_proba([*CLEAR, ""]) == pytest.approx(without.predict_proba([*CLEAR, ""]))


@pytest.mark.parametrize("class_weight", ["balanced", {"complaint": 10}])
def test_class_weights_find_more_of_a_rare_label(sample, class_weight):
    train, test = sample[::2], sample[1::2]
    train = train[(train["label"] == "praise") | (train.index % 10 == 0)]
    plain, weighted = (
        GraphClassifier(class_weight=each).fit(train["text"], train["label"]).predict(test["text"])
        for each in (None, class_weight)
    )
    before, after = (
        recall_score(test["label"], p, pos_label="complaint") for p in (plain, weighted)
    )
    assert after > before + 0.15


@pytest.mark.parametrize("form", [lambda frame: frame, np.asarray, sparse.csr_matrix])
def test_a_row_may_have_several_labels(sample, form):
    y = sample["topics"].str.get_dummies("|")[["Parking", "Food"]].assign(Never=0, Always=1)
    model = GraphClassifier().fit(sample["text"][::2], form(y[::2]))
    shares = model.predict_proba(sample["text"][1::2])
    assert roc_auc_score(y.iloc[1::2, :2], shares[:, :2]) > 0.9
    assert (model.predict(sample["text"][1::2]) == (shares > 0.5)).all()
    assert model.predict(["Cold food, and nowhere to park the car", ""]).tolist()[1] == [0, 0, 0, 1]
    assert model.graph_.header.topics == sorted(model.label_names_[:2])


@pytest.mark.parametrize(
    ("options", "weights", "message"),
    [
        ({}, [1, -1], "from 0 up"),
        ({}, [1, np.nan], "from 0 up"),
        ({}, [0, 0], "not all 0"),
        ({}, [1], "inconsistent"),
        ({"method": "transfer"}, [1, 2], "use 'weighted'"),
        ({"method_options": {"threshold": 0.2}}, None, "no option 'threshold'"),
    ],
)
def test_what_cannot_work_is_refused(options, weights, message):
    with pytest.raises(ValueError, match=message):
        GraphClassifier(**options).fit(CLEAR, ["a", "b"], weights)
