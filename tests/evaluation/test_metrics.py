import numpy as np
import pytest
from sklearn import metrics as oracle

from graphnlp.evaluation import metrics


@pytest.fixture(params=[2, 4])
def guesses(request):
    """The truth, and probabilities with many ties."""
    random = np.random.default_rng(0)
    truth = random.integers(request.param, size=300)
    votes = random.integers(1, 4, (300, request.param)) + np.eye(request.param)[truth]
    return truth, votes / votes.sum(axis=1, keepdims=True)


def test_scores_agree_with_scikit_learn(guesses):
    truth, probabilities = guesses
    chosen, classes = probabilities.argmax(axis=1), probabilities.shape[1]
    each = [metrics.class_scores(truth == c, chosen == c) for c in range(classes)]
    given = probabilities[:, 1] if classes == 2 else probabilities
    assert np.allclose(np.transpose(each), oracle.precision_recall_fscore_support(truth, chosen))
    assert metrics.macro_f1(truth, chosen) == pytest.approx(
        oracle.f1_score(truth, chosen, average="macro")
    )
    assert metrics.auc(truth, probabilities) == pytest.approx(
        oracle.roc_auc_score(truth, given, multi_class="ovr")
    )


def test_brier_is_the_usual_score_for_two_labels():
    probabilities = np.array([[0.9, 0.1], [0.4, 0.6]])
    assert metrics.brier(np.array([0, 0]), probabilities) == pytest.approx((0.1**2 + 0.6**2) / 2)


def test_auc_needs_two_labels():
    assert metrics.auc(np.array([1, 1]), np.array([[0.2, 0.8], [0.3, 0.7]])) is None


def test_calibration_error_weighs_each_bin_by_its_size():
    probabilities = np.array([[0.75, 0.25]] * 4 + [[0.0, 1.0]] * 2)
    truth = np.array([0, 0, 0, 1, 1, 0])
    assert metrics.calibration_error(truth, probabilities) == pytest.approx(0.5 * 2 / 6)


def test_topic_scores_agree_with_scikit_learn():
    truth, predicted = np.random.default_rng(0).random((2, 50, 4)) < [0.1, 0.2, 0.3, 0.6]
    expected = [oracle.f1_score(truth, predicted, average=each) for each in ("macro", "micro")]
    assert metrics.topic_f1(truth, predicted) == pytest.approx(expected)


def test_missing_ratings_are_left_out():
    scores = metrics.rating_scores([5, 5, 1, 0, np.nan], [5, 5, 3, 2, 2])
    assert scores == pytest.approx((1 / 3, 4 / 3, 3))


def test_the_threshold_is_the_highest_that_reaches_the_recall():
    probabilities = np.array([0.9, 0.8, 0.41239, 0.1, 0.5, 0.2])
    holds = np.array([True] * 4 + [False] * 2)
    assert metrics.threshold_for(0.75, holds, probabilities) == (0.412, 0.75, 0.75)


def test_a_blank_is_never_found_whatever_the_threshold():
    found = metrics.threshold_for(1, np.array([True, True]), np.array([0.9, np.nan]))
    assert found == (0, 0.5, 1)
