"""Weights that start from a base's, and move towards a corpus's guessed and given answers."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.progress import Progress
from graphnlp.graph.heads import Head
from graphnlp.model.design import Design
from graphnlp.model.fitting import USUAL_SLOPE, Fitted, Learnt, Target, fit_target, head_of, learn
from graphnlp.model.inheriting import Inheritance
from graphnlp.model.optimiser import Fit
from graphnlp.model.self_training import self_trained
from graphnlp.tables.values import value_key

_FEWEST_GUESSES = 100
_EVEN = 2_000
"""With this many given answers, their weights are expected to matter as much as the others."""
_MOST_ALIKE, _SURELY_NOT = 3, -0.5


def adapt(
    designs: Mapping[str, Design],
    targets: list[Target],
    copies: Ints,
    progress: Progress,
    *,
    inherited: Inheritance,
    labels: Mapping[str, str],
    ticks: Ints | None,
) -> Learnt:
    """As `learn`. `labels` has the corpus's name for each of the base's labels that it shares.

    Each label and topic gets one sum of the base's weights and the corpus's own, in the proportions
    that predict held-out answers best. What the corpus has no answers for is kept as it was.
    """
    header, size = inherited.base.header, len(next(iter(designs.values())).kinds)
    weights = np.zeros((size, inherited.base.weights.shape[1]), np.float32)
    weights[: len(inherited.sources)] = inherited.base.weights[inherited.sources]
    learnt = Learnt([], [])
    for number, target in enumerate(each for each in targets if each.kind != "rating"):
        progress("Fitting weights", number, len(targets))
        design, heads = designs[target.kind], header.heads_of(target.kind)
        parts = [
            _from_base(design, weights, head, target, labels) for head in heads if head.columns
        ]
        if target.kind == "topic":
            parts = _most_alike(parts, target)
        shares_labels = target.kind == "label" and sorted(labels.values()) == sorted(target.classes)
        if (
            shares_labels
            and np.count_nonzero(target.answers == len(target.classes)) >= _FEWEST_GUESSES
        ):
            parts = self_trained(design, target.classes, parts[0], ticks, copies)
        _join(learnt, _summed(target, _with_given(design, target, copies, parts)))
    if ratings := [target for target in targets if target.kind == "rating"]:
        _join(learnt, learn(designs, ratings, copies, progress))
    for kind in "topic", "rating":
        if not any(target.kind == kind for target in targets):
            _join(learnt, _kept(weights, header.heads_of(kind)))
    return learnt


def _from_base(
    design: Design, weights: Floats, head: Head, target: Target, labels: Mapping[str, str]
) -> Fitted:
    """A column for each of a head's classes but the last, with its log-odds against that one."""
    slopes, bias = np.array(head.slopes), np.array(head.bias)
    columns = weights[:, head.columns] @ ((slopes[:, :-1] - slopes[:, -1:]) / USUAL_SLOPE)
    columns, biases = columns.astype(np.float32), (bias[:-1] - bias[-1]) / USUAL_SLOPE
    if head.kind == "label":
        same = np.equal.outer([labels.get(name, "") for name in head.classes], target.classes)
    else:
        same = np.eye(2) * (value_key(head.name) == value_key(target.name))
    # Against the mean of the base's classes, so that one which the base lacks stays in between.
    expected = USUAL_SLOPE * (np.eye(len(same))[:-1] - 1 / len(same)) @ same
    scores = design.matrix.sums(columns, range(len(biases))) + biases
    fits = list(map(Fit, columns.T, biases))
    return Fitted(fits, np.zeros(len(scores), np.int64), scores, expected)


def _most_alike(topics: list[Fitted], target: Target) -> list[Fitted]:
    """The base's topic of the same name, and those whose scores go best with a topic's answers.

    The rest would add more noise than they tell.
    """
    known = target.answers < len(target.classes)
    raised = target.answers[known] == 0

    def likeness(topic: Fitted) -> float:
        scores = np.maximum(topic.scores[known, 0], _SURELY_NOT)
        lift = (scores[raised].mean() - scores.mean()) / (scores.std() + 1e-9)
        return np.inf if topic.expected.any() else float(lift)

    return sorted(topics, key=likeness, reverse=True)[:_MOST_ALIKE]


def _with_given(design: Design, target: Target, copies: Ints, parts: list[Fitted]) -> list[Fitted]:
    given = np.bincount(target.answers, minlength=len(target.classes))[: len(target.classes)]
    own = fit_target(design, target, copies)
    share = given.sum() / (given.sum() + _EVEN) if any(p.expected.any() for p in parts) else 1
    if not given.all() and share < 1:
        share = 0
    return [own.scaled(share), *(part.scaled(1 - share) for part in parts)]


def _summed(target: Target, parts: list[Fitted]) -> Learnt:
    """A head over all these columns, with the columns added up into as few as it needs."""
    head = head_of(target, parts, parts[0].folds)
    slopes, count = np.array(head.slopes, np.float32), len(target.sides)
    if len(target.classes) == 2:
        slopes = slopes[:, :1] - slopes[:, 1:]
    columns = slopes.T @ np.array([fit.weights for part in parts for fit in part.fits])
    ones = np.eye(count, len(target.classes)).tolist()
    return Learnt(list(columns), [replace(head, columns=list(range(count)), slopes=ones)])


def _kept(weights: Floats, heads: list[Head]) -> Learnt:
    read = sorted({column for head in heads for column in head.columns})
    kept = [replace(h, columns=list(map(read.index, h.columns)), measured={}) for h in heads]
    return Learnt([weights[:, column] for column in read], kept)


def _join(learnt: Learnt, more: Learnt) -> None:
    first = len(learnt.columns)
    learnt.columns.extend(more.columns)
    learnt.heads.extend(replace(h, columns=[first + c for c in h.columns]) for h in more.heads)
