"""Scores, each a function of what was true and what was predicted.

Classes are numbered from 0, and probabilities are by comment, then class.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score, precision_recall_fscore_support, roc_auc_score

from graphnlp._plumbing.arrays import Array, Bools, Floats, Ints

_BINS = 10


class ClassScores(NamedTuple):
    precision: float
    recall: float
    f1: float
    comments: int


class RatingScores(NamedTuple):
    macro_f1: float
    mse: float
    comments: int


class Threshold(NamedTuple):
    threshold: float
    recall: float
    precision: float


def class_scores(holds: Bools, found: Bools) -> ClassScores:
    """Of one class: where it holds, and where it was predicted. A score of nothing is 0."""
    *scores, _ = precision_recall_fscore_support(holds, found, average="binary", zero_division=0)
    precision, recall, f1 = map(float, scores)
    return ClassScores(precision, recall, f1, int(holds.sum()))


def macro_f1(truth: Array, predicted: Array) -> float:
    """The mean over the classes that occur in either."""
    return float(f1_score(truth, predicted, average="macro"))


def topic_f1(truth: Bools, predicted: Bools) -> tuple[float, float]:
    """Macro and micro F1, from tables by comment, then topic. Unused topics are left out."""
    occurs = np.flatnonzero(truth.any(axis=0) | predicted.any(axis=0))
    each = [class_scores(truth[:, topic], predicted[:, topic]).f1 for topic in occurs]
    return sum(each) / max(len(each), 1), class_scores(truth.ravel(), predicted.ravel()).f1


def rating_scores(truth: ArrayLike, predicted: ArrayLike) -> RatingScores:
    """Of one aspect's whole-number ratings. A true rating of 0 or NaN is missing, and left out."""
    true, given = np.asarray(truth, float), np.asarray(predicted, float)
    true, given = true[true > 0], given[true > 0]
    if not len(true):
        return RatingScores(np.nan, np.nan, 0)
    return RatingScores(macro_f1(true, given), float(np.mean((true - given) ** 2)), len(true))


def auc(truth: Ints, probabilities: Floats) -> float | None:
    """The mean over classes of each against the rest; None if only one class occurs."""
    classes = np.unique(truth)
    if len(classes) < 2:
        return None
    return float(np.mean([roc_auc_score(truth == c, probabilities[:, c]) for c in classes]))


def brier(truth: Ints, probabilities: Floats) -> float:
    """Half the squared error summed over classes, which for two is the usual score, from 0 to 1."""
    errors = probabilities - np.eye(probabilities.shape[1])[truth]
    return float((errors**2).sum(axis=1).mean() / 2)


def reliability(holds: Bools, probabilities: Floats) -> tuple[Floats, Floats, Ints]:
    """For each tenth of the scale that is used: mean probability, share that hold, and size."""
    bins = np.minimum(probabilities * _BINS, _BINS - 1).astype(np.int64)
    sizes = np.bincount(bins)
    claimed, seen = (np.bincount(bins, side)[sizes > 0] for side in (probabilities, holds))
    return claimed / sizes[sizes > 0], seen / sizes[sizes > 0], sizes[sizes > 0]


def calibration_error(truth: Ints, probabilities: Floats) -> float:
    """The expected gap between the likeliest class's probability and how often it is right."""
    right = probabilities.argmax(axis=1) == truth
    claimed, seen, sizes = reliability(right, probabilities.max(axis=1))
    return float(np.average(abs(claimed - seen), weights=sizes))


def threshold_for(recall: float, holds: Bools, probabilities: Floats) -> Threshold:
    """The highest threshold that finds this share of a class, or else 0, which finds the most.

    It is rounded down to three figures. A probability of NaN is a blank, which is never found.
    """
    ranked = np.sort(np.nan_to_num(probabilities[holds]))[::-1]
    exact = ranked[np.searchsorted(np.arange(1, len(ranked) + 1) / len(ranked), recall)]
    places = 2 - int(np.floor(np.log10(exact))) if exact > 1e-12 else 0
    threshold = float(np.floor(exact * 10**places) / 10**places)
    scores = class_scores(holds, probabilities >= threshold)
    return Threshold(threshold, scores.recall, scores.precision)
