"""Fitting one weight a node, for one yes-or-no question about the comments.

This is a linear support vector machine. A node's value is scaled by the evidence in its counts,
and the sums of count ratios and of the forms' traits are further features, which fold back into
the nodes' weights. docs/methods.md has the recipe.
"""

from typing import NamedTuple

import numpy as np

from graphnlp.arrays import Bools, Floats, Ints
from graphnlp.graph.walking import Kind
from graphnlp.jit import kernel
from graphnlp.learning.design import Design

_EMPHASIS = {
    Kind.WORD: 1.0,
    Kind.FORM: 0.7,
    Kind.PAIR: 0.8,
    Kind.TRIPLE: 0.64,
    Kind.AFTER_SIGN: 1.0,
    Kind.BEFORE_SIGN: 1.0,
    Kind.QUESTION_WORD: 1.0,
    Kind.QUESTION_PAIR: 1.0,
    Kind.FEATURE: 1.0,
}
_RATIO_SUM = {
    Kind.PAIR: 1.0,
    Kind.AFTER_SIGN: 1.0,
    Kind.BEFORE_SIGN: 1.0,
    Kind.TRIPLE: 2.0,
    Kind.QUESTION_WORD: 3.0,
    Kind.QUESTION_PAIR: 3.0,
}
_RATIO_SUMS, _RATIO_SPREAD = 4, 0.1
_SENTIMENT_EMPHASIS = 1.5
_SMOOTHING = 2.0
_COST, _BIAS_FEATURE, _PASSES = 0.5, 0.5, 4


class Fit(NamedTuple):
    weights: Floats
    bias: float


def fit(design: Design, rows: Ints, answers: Bools) -> Fit:
    """`answers` has an answer for each of `rows`."""
    yes = answers.astype(np.int64)
    counts = np.zeros((len(design.kinds), 2), np.int32)
    _count(*design.matrix, rows, yes, counts)
    ratios, variances = _evidence(design, counts, len(rows))

    groups = design.by_kind(_RATIO_SUM).astype(np.int8)
    sums, norms = np.zeros((len(rows), _RATIO_SUMS)), np.zeros(len(rows))
    _profile(*design.matrix, rows, yes, ratios, groups, variances, sums, norms)
    unit = 1 / max(norms.mean(), 1e-9)
    spreads = _RATIO_SPREAD / (sums.std(axis=0) + 1e-3)
    dense = np.hstack([sums * spreads, design.traits[rows], np.zeros((len(rows), 1))], dtype="f4")
    centres = dense.mean(axis=0)
    centres[-1] = -_BIAS_FEATURE
    dense -= centres

    balance = len(rows) / (2 * np.maximum(np.bincount(yes, minlength=2), 1))
    slack = 1 / (2 * _COST * balance[yes])
    curvature = norms * unit + np.einsum("ij,ij->i", dense, dense) + slack
    cells = np.column_stack([np.zeros_like(variances), variances * np.float32(unit)])
    worth, duals = np.zeros(dense.shape[1], np.float32), np.zeros(len(rows))
    shuffler = np.random.default_rng(0)
    for _ in range(_PASSES):
        order = shuffler.permutation(len(rows))
        _descend(*design.matrix, rows, yes, order, dense, slack, curvature, duals, cells, worth)

    weights = cells[:, 0] + ratios[:, 2] * (worth[:_RATIO_SUMS] * spreads)[groups]
    weights[design.form_nodes] += design.trait_weights(worth[_RATIO_SUMS:-1])
    return Fit(weights.astype(np.float32), -float(centres @ worth))


def _evidence(design: Design, counts: Ints, comments: int) -> tuple[Floats, Floats]:
    """Each node's log count ratio, and its weight's prior variance.

    The ratio comes three ways: less one "no" comment, less one "yes" comment, and whole. A training
    comment is shown the ratio without itself, as a comment that was never seen would be.
    """
    no, yes = counts.T.astype(np.float32)
    seen = no + yes
    support = np.maximum(design.by_kind({Kind.TRIPLE: 2}), design.support)
    share = np.float32((yes.sum() + 1) / (seen.sum() + 2))

    def ratio(no: Floats, yes: Floats) -> Floats:
        no, yes = np.maximum(no, 0), np.maximum(yes, 0)
        odds = (yes / share + _SMOOTHING) / (no / (1 - share) + _SMOOTHING)
        return np.where(no + yes >= support, np.log(odds), 0)

    ratios = np.column_stack([ratio(no - 1, yes), ratio(no, yes - 1), ratio(no, yes)])
    emphasis = design.by_kind(_EMPHASIS)
    sentiment = np.abs(design.priors.sentiments)
    emphasis[: design.words.first_form] *= 1 + _SENTIMENT_EMPHASIS * np.r_[sentiment, sentiment / 2]
    rarity = 1 + np.log((1 + comments) / (1 + seen))
    return ratios, emphasis**2 * np.abs(ratios[:, 2]) * rarity


@kernel
def _count(nodes: Ints, values: Floats, offsets: Ints, rows: Ints, yes: Ints, counts: Ints) -> None:
    for i in range(len(rows)):
        for entry in range(offsets[rows[i]], offsets[rows[i] + 1]):
            counts[nodes[entry], yes[i]] += 1


@kernel
def _profile(
    nodes: Ints,
    values: Floats,
    offsets: Ints,
    rows: Ints,
    yes: Ints,
    ratios: Floats,
    groups: Ints,
    variances: Floats,
    sums: Floats,
    norms: Floats,
) -> None:
    for i in range(len(rows)):
        norm = 0.0
        for entry in range(offsets[rows[i]], offsets[rows[i] + 1]):
            node, value = nodes[entry], values[entry]
            sums[i, groups[node]] += value * ratios[node, yes[i]]
            norm += value * value * variances[node]
        norms[i] = norm


@kernel
def _descend(
    nodes: Ints,
    values: Floats,
    offsets: Ints,
    rows: Ints,
    yes: Ints,
    order: Ints,
    dense: Floats,
    slack: Floats,
    curvature: Floats,
    duals: Floats,
    cells: Floats,
    worth: Floats,
) -> None:
    """One pass of dual coordinate descent on the squared hinge. A cell is a weight and its variance."""
    for i in order:
        start, stop, sign = offsets[rows[i]], offsets[rows[i] + 1], 2 * yes[i] - 1
        score = 0.0
        for entry in range(start, stop):
            score += values[entry] * cells[nodes[entry], 0]
        for column in range(len(worth)):
            score += dense[i, column] * worth[column]
        change = max((1 - sign * score - slack[i] * duals[i]) / curvature[i], -duals[i])
        if change == 0:
            continue
        duals[i] += change
        for entry in range(start, stop):
            cells[nodes[entry], 0] += sign * change * values[entry] * cells[nodes[entry], 1]
        for column in range(len(worth)):
            worth[column] += sign * change * dense[i, column]
