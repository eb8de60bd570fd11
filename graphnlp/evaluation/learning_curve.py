"""How each method's score grows with the number of labelled comments."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.progress import Progress
from graphnlp.evaluation.dataset import Dataset
from graphnlp.evaluation.metrics import macro_f1
from graphnlp.evaluation.predictions import BASELINE, Outcomes
from graphnlp.evaluation.protocols import Policies, Trial
from graphnlp.evaluation.splits import shuffled
from graphnlp.tables.arrow import is_blank
from graphnlp.verdicts.classifier import Classifier

_HALVINGS, _FEWEST, _MOST_TESTED = 5, 20, 2_000


class Point(NamedTuple):
    comments: int
    macro_f1: dict[str, float]
    """By method."""


def learning_curve(
    training: Dataset, tested: Dataset, policies: Policies, seed: int, progress: Progress
) -> list[Point]:
    """Train on all the labelled comments, a half, a quarter and so on; the smallest comes first."""
    if is_blank(training.comments["label"]).all():
        return []
    training, tested = _labelled(training, seed).labels_only(), _labelled(tested, seed)
    comments = tested.comments.slice(0, _MOST_TESTED)
    learners = {name: policy for name, policy in policies.items() if name != "llm"}
    points: list[Point] = []
    for halvings in range(_HALVINGS + 1):
        progress("Drawing the learning curve", halvings, _HALVINGS + 1)
        part = training.part(np.arange(max(len(training) >> halvings, 1)))
        if (points and len(part) < _FEWEST) or len(part.comments["label"].unique()) < 2:
            break
        graph = part.graph()
        trial = Trial(Classifier(graph), np.arange(len(comments)), learners)
        outcomes = Outcomes(comments, learners, graph.header.labels).run([trial])
        names = [*learners, BASELINE] if learners else []
        scores = {name: macro_f1(outcomes.truth, outcomes.methods[name].chosen) for name in names}
        points.insert(0, Point(len(part), scores))
    return points


def _labelled(data: Dataset, seed: int) -> Dataset:
    order = shuffled(data.comments, seed)
    return data.part(order[~is_blank(data.comments["label"])[order]])
