"""The scores of each method, topic and rating."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.metrics import confusion_matrix

from graphnlp._plumbing.intervals import wilson_interval
from graphnlp.evaluation import metrics
from graphnlp.evaluation.metrics import ClassScores, RatingScores, Threshold
from graphnlp.evaluation.predictions import BASELINE, Outcomes
from graphnlp.tables.arrow import to_numpy
from graphnlp.tables.targets import listed_topics
from graphnlp.tables.values import value_key

_MISTAKES = 10


class Mistake(NamedTuple):
    text: str
    question: str
    label: str
    predicted: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class MethodScores:
    accuracy: float
    interval: tuple[float, float]
    macro_f1: float
    auc: float | None
    brier: float
    ece: float
    coverage: float
    blank: int
    seconds: float | None
    labels: dict[str, ClassScores]
    confusion: dict[str, dict[str, int]]
    """By true label, then predicted label."""
    mistakes: list[Mistake]
    """The most confident first."""
    threshold: Threshold | None
    """For the recall that was asked for."""


@dataclass(frozen=True, kw_only=True)
class TopicScores:
    macro_f1: float
    micro_f1: float
    each: dict[str, ClassScores]


def method_scores(
    outcomes: Outcomes, method: str, *, recall: float | None = None, positive: int = 0
) -> MethodScores:
    """On the comments that have a label."""
    predictions, names, rows = outcomes.methods[method], outcomes.labels, outcomes.truth >= 0
    truth, chosen = outcomes.truth[rows], predictions.chosen[rows]
    probabilities, answered = predictions.probabilities[rows], predictions.answered[rows]
    right = int((truth == chosen).sum())
    table = confusion_matrix(truth, chosen, labels=range(len(names)))
    threshold = None
    if recall is not None and method != BASELINE:
        given = np.where(answered, probabilities[:, positive], np.nan)
        threshold = metrics.threshold_for(recall, truth == positive, given)
    return MethodScores(
        accuracy=right / len(truth),
        interval=tuple(wilson_interval(right, len(truth)).tolist()),
        macro_f1=metrics.macro_f1(truth, chosen),
        auc=None if method == BASELINE else metrics.auc(truth, probabilities),
        brier=metrics.brier(truth, probabilities),
        ece=metrics.calibration_error(truth, probabilities),
        coverage=float(answered.mean()),
        blank=int((~answered).sum()),
        seconds=predictions.seconds,
        labels={
            name: metrics.class_scores(truth == n, chosen == n) for n, name in enumerate(names)
        },
        confusion={
            name: dict(zip(names, counts, strict=True))
            for name, counts in zip(names, table.tolist(), strict=True)
        },
        mistakes=[] if method == BASELINE else _mistakes(outcomes, method),
        threshold=threshold,
    )


def topic_scores(outcomes: Outcomes) -> TopicScores | None:
    """Over the topics that were learnt. None if no test comment has any topic."""
    lists = list(map(listed_topics, outcomes.comments["topics"].to_pylist()))
    if not (outcomes.topics and any(lists)):
        return None
    known = [row for row, topics in enumerate(lists) if topics is not None]
    raised = [set(map(value_key, topics)) for topics in lists if topics is not None]
    names = sorted(outcomes.topics)
    truth = np.array([[name in topics for topics in raised] for name in map(value_key, names)])
    found = np.array([outcomes.topics[name][known] for name in names])
    macro, micro = metrics.topic_f1(truth.T, found.T)
    each = dict(zip(names, map(metrics.class_scores, truth, found), strict=True))
    return TopicScores(macro_f1=macro, micro_f1=micro, each=each)


def aspect_scores(outcomes: Outcomes) -> dict[str, RatingScores]:
    """For each aspect that some test comment rates."""
    scores = {
        aspect: metrics.rating_scores(to_numpy(outcomes.comments[f"rating:{aspect}"]), predicted)
        for aspect, predicted in outcomes.ratings.items()
        if f"rating:{aspect}" in outcomes.comments.column_names
    }
    return {aspect: each for aspect, each in scores.items() if each.comments}


def _mistakes(outcomes: Outcomes, method: str) -> list[Mistake]:
    predictions, truth, names = outcomes.methods[method], outcomes.truth, outcomes.labels
    wrong = np.flatnonzero((truth >= 0) & predictions.answered & (predictions.chosen != truth))
    chosen = predictions.chosen
    confidence = predictions.probabilities[np.arange(len(chosen)), chosen]
    return [
        Mistake(
            outcomes.comments["text"][row].as_py(),
            outcomes.comments["question"][row].as_py(),
            names[truth[row]],
            names[chosen[row]],
            float(confidence[row]),
        )
        for row in wrong[np.argsort(-confidence[wrong], stable=True)][:_MISTAKES].tolist()
    ]
