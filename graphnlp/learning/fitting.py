"""Fitting one weight a node, for one yes-or-no question about the comments.

This is a linear classifier with the modified Huber loss. The evidence in a node's counts sets how
far its weight may move. Sums of count ratios and of the forms' traits are further features, which
fold back into the nodes' weights. docs/weights.md has the recipe.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from graphnlp.arrays import Bools, Floats, Ints
from graphnlp.graph.walking import Kind
from graphnlp.jit import kernel
from graphnlp.learning.design import Design
from graphnlp.learning.priors import SENTIMENT_TRAITS

_COST, _BIAS_FEATURE, _PASSES = 0.5, 0.5, 5
_SMOOTHING, _QUESTION_SMOOTHING = 1.5, 5
_LEAST_EVIDENCE = 0.5
_RATIO_SPREAD, _LEAST_SPREAD = 0.12, 0.1
_NEGATED_VECTORS = 0.7
_FEW_ROWS = 200
"""With fewer rows than this, a fit leans harder on the lexicon."""

# A node's row of working values, which the kernels fetch in one read of memory.
_LESS_NO, _LESS_YES, _VARIANCE, _KIND = range(4)


class Fit(NamedTuple):
    weights: Floats
    bias: float


def fit(design: Design, rows: Ints, answers: Bools, kinds: Collection[Kind]) -> Fit:
    """`answers` has an answer for each of `rows`. Only nodes of these `kinds` get a weight."""
    if not len(rows):
        return Fit(np.zeros(len(design.kinds), np.float32), 0.0)
    yes = answers.astype(np.int64)
    counts = np.zeros((len(design.kinds), 2), np.int32)
    _count(*design.matrix, rows, yes, counts)
    ratios, facts = _evidence(design, counts, kinds, len(rows))

    dense = np.zeros((len(rows), len(Kind) + design.traits.shape[1] + 1), np.float32)
    sums, traits, norms = dense[:, : len(Kind)], dense[:, len(Kind) : -1], np.zeros(len(rows))
    _profile(*design.matrix, rows, yes, facts, dense, norms)
    design.traits.take(rows, axis=0, out=traits, mode="clip")
    spreads = _RATIO_SPREAD / np.maximum(sums.std(axis=0), _LEAST_SPREAD)
    scales = np.r_[spreads, _trait_scales(design, len(rows)), 1].astype(np.float32)
    centres = dense.mean(axis=0, dtype=np.float64).astype(np.float32)
    centres[-1] = -_BIAS_FEATURE
    dense -= centres
    dense *= scales

    unit = 1 / max(norms.mean(), 1e-9)
    curvature = norms * unit + np.einsum("ij,ij->i", dense, dense) + 1 / (2 * _COST)
    cells = np.zeros((len(facts), 2), np.float32)
    cells[:, 1] = facts[:, _VARIANCE] * unit
    worth, duals = np.zeros(dense.shape[1]), np.zeros(len(rows))
    shuffler = np.random.default_rng(0)
    for _ in range(_PASSES):
        order = shuffler.permutation(len(rows))
        _descend(*design.matrix, rows, yes, order, dense, curvature, duals, cells, worth)

    folded = (worth * scales).astype(np.float32)
    weights = cells[:, 0] + ratios * folded[design.kinds]
    halves = np.split(folded[len(Kind) : -1], 2)
    weights[design.form_nodes] += np.concatenate([design.priors.traits @ half for half in halves])
    return Fit(weights, -float(centres @ folded))


def _evidence(
    design: Design, counts: Ints, kinds: Collection[Kind], comments: int
) -> tuple[Floats, Floats]:
    """Each node's log count ratio, and its row of working values.

    A training comment is shown each ratio with itself left out, as a new comment would see it.
    """
    no, yes = counts.T.astype(np.float32)
    seen = no + yes
    least = [max(design.support, 1 + (k is Kind.TRIPLE)) if k in kinds else np.inf for k in Kind]
    spare = seen - np.array(least, np.float32)[design.kinds]
    base = _base_rates(design, yes * (spare >= 0), seen * (spare >= 0))

    def ratio(no: Floats, yes: Floats) -> Floats:
        odds = (np.maximum(yes, 0) / base + _SMOOTHING) / (
            np.maximum(no, 0) / (1 - base) + _SMOOTHING
        )
        return np.log(odds, dtype=np.float32)

    ratios = ratio(no, yes) * (spare >= 0)
    facts = np.empty((len(seen), 4), np.float32)
    facts[:, _LESS_NO] = ratio(no - 1, yes) * (spare >= 1)
    facts[:, _LESS_YES] = ratio(no, yes - 1) * (spare >= 1)
    rarity = 1 + np.log((1 + comments) / (1 + seen))
    facts[:, _VARIANCE] = (np.abs(ratios) + _LEAST_EVIDENCE) * rarity * (spare >= 0)
    facts[:, _KIND] = design.kinds
    return ratios, facts


def _base_rates(design: Design, yes: Floats, seen: Floats) -> Floats:
    """What each node's counts are compared with: all counts, or else those of its own question."""
    overall = (yes.sum(dtype=np.float64) + 1) / (seen.sum(dtype=np.float64) + 2)
    asked = np.flatnonzero(design.kinds == Kind.QUESTION_WORD)
    size = design.words.words
    by_yes, by_seen = (np.bincount(design.questions[asked], c[asked], size) for c in (yes, seen))
    rates: Floats = (by_yes + _QUESTION_SMOOTHING * overall) / (by_seen + _QUESTION_SMOOTHING)
    return rates.astype(np.float32)[design.questions]


def _trait_scales(design: Design, rows: int) -> Floats:
    scales = np.ones((2, design.priors.traits.shape[1]))
    scales[1, SENTIMENT_TRAITS:] = _NEGATED_VECTORS
    scales[:, :SENTIMENT_TRAITS] = max(1, (_FEW_ROWS / rows) ** 0.5)
    return scales.ravel()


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
    facts: Floats,
    sums: Floats,
    norms: Floats,
) -> None:
    """Each row's sum of ratios for each kind of node, and its squared length."""
    for i in range(len(rows)):
        norm = 0.0
        for entry in range(offsets[rows[i]], offsets[rows[i] + 1]):
            node, value = nodes[entry], 1.0 * values[entry]
            sums[i, int(facts[node, _KIND])] += value * facts[node, yes[i]]
            norm += value * value * facts[node, _VARIANCE]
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
    curvature: Floats,
    duals: Floats,
    cells: Floats,
    worth: Floats,
) -> None:
    """One pass of dual coordinate descent. A cell is a node's weight and its variance."""
    for i in order:
        start, stop, sign = offsets[rows[i]], offsets[rows[i] + 1], 2 * yes[i] - 1
        score = 0.0
        for entry in range(start, stop):
            score += 1.0 * values[entry] * cells[nodes[entry], 0]
        for column in range(len(worth)):
            score += dense[i, column] * worth[column]
        step = (1 - sign * score - duals[i] / (2 * _COST)) / curvature[i]
        dual = min(max(duals[i] + step, 0.0), 2 * _COST)
        change, duals[i] = sign * (dual - duals[i]), dual
        if change:
            for entry in range(start, stop):
                cells[nodes[entry], 0] += change * values[entry] * cells[nodes[entry], 1]
            for column in range(len(worth)):
                worth[column] += change * dense[i, column]
