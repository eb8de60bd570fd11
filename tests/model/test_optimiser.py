"""Coordinate descent, run until it settles, against general solvers of the same problem."""

import numpy as np
from scipy import optimize, sparse
from sklearn.svm import LinearSVC

import graphnlp
from graphnlp.graph.features import CODE_BITS, FACTORS
from graphnlp.model.fitting import Target
from graphnlp.model.optimiser import _COST, _descend

ROWS, NODES, DENSE = 40, 25, 3


def problem():
    """Features whose last columns are dense, a variance for each, and separable answers."""
    chance = np.random.default_rng(0)
    matched = chance.choice(FACTORS, (ROWS, NODES)) * (chance.random((ROWS, NODES)) < 0.6)
    features = np.hstack([matched, chance.normal(size=(ROWS, 2 * DENSE))])
    variances = chance.uniform(0.5, 2, features.shape[1])
    return features, variances, features @ chance.normal(size=features.shape[1]) > 0


def descended(features, variances, answers, sample_weights=1):
    matrix = sparse.csr_array(features[:, :NODES])
    cells = np.column_stack([np.zeros(NODES), variances[:NODES]])
    first, second = (each.copy() for each in np.hsplit(features[:, NODES:], 2))
    of_first, of_second = (np.array([0 * each, each]) for each in np.split(variances[NODES:], 2))
    rows, yes, duals = np.arange(len(answers)), answers.astype(int), np.zeros(len(answers))
    limits = np.full(len(answers), 2 * _COST) * sample_weights
    curvature = features**2 @ variances + 1 / limits
    entries = matrix.indices << CODE_BITS | np.equal.outer(matrix.data, FACTORS).argmax(axis=1)
    given = entries, np.ones(len(rows)), matrix.indptr, rows, yes, rows, curvature, limits, duals
    for _ in range(300):
        _descend.__wrapped__(*given, first, of_first, second, of_second, cells)
    return np.r_[cells[:, 0], of_first[0], of_second[0]]


def test_with_every_comment_on_its_side_the_weights_are_scikit_learns():
    features, variances, answers = problem()
    spreads = np.sqrt(variances)
    svc = LinearSVC(C=_COST, loss="squared_hinge", fit_intercept=False, dual=False, tol=1e-10)
    expected = svc.fit(features * spreads, answers).coef_[0] * spreads
    assert ((features @ expected > 0) == answers).all()
    np.testing.assert_allclose(descended(features, variances, answers), expected, atol=1e-4)


def test_a_comment_on_the_wrong_side_costs_in_proportion_and_not_squared():
    features, variances, answers = problem()
    features[1:5], answers[1:5], answers[0] = features[0], answers[0], ~answers[0]
    signed = features * np.where(answers, 1, -1)[:, None]

    def objective(weights):
        margins = signed @ weights
        losses = np.where(margins < 0, 1 - 2 * margins, np.maximum(1 - margins, 0) ** 2)
        return weights**2 @ (1 / variances) / 2 + _COST * losses.sum()

    expected = optimize.minimize(objective, np.zeros_like(variances)).x
    assert signed[0] @ expected < -0.1
    np.testing.assert_allclose(descended(features, variances, answers), expected, atol=1e-3)


def test_a_sample_weight_counts_as_that_many_copies():
    features, variances, answers = problem()
    answers[:3], times = ~answers[:3], 1 + np.arange(ROWS) % 3
    copied = descended(features.repeat(times, axis=0), variances, answers.repeat(times))
    np.testing.assert_allclose(descended(features, variances, answers, times), copied, atol=1e-2)


def test_sample_weights_of_one_change_nothing(sample, monkeypatch):
    plain = graphnlp.train(sample, context="question").store.snapshot().weights
    monkeypatch.setattr(
        Target, "weights_of", lambda target, rows: np.ones(len(target.answers))[rows]
    )
    counted = graphnlp.train(sample, context="question").store.snapshot().weights
    np.testing.assert_allclose(counted, plain, atol=1e-4)
