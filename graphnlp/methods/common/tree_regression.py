"""Logistic regression on the rows of an overlap table, by Newton's method.

The rows form a tree, in which each adds one word to its parent. With that word it gains up to three
terms: the word, the pair that it ends, and the triplet. Their sum is the row's *gain*, and a row's
log-odds are its parent's plus its gain. So the unknowns are the gains, and every sum over the
comments is one pass over the tree, with no matrix of comments by terms.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.linalg.lapack import dposv
from scipy.sparse.linalg import LinearOperator, cg

from graphnlp._plumbing.arrays import Array, Floats, Ints
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel

LONGEST_TERM = 3
_MOST_STEPS, _SETTLED = 200, 0.02
"""Newton's method squares its error, so after a step this small little is left."""
_LONGEST_STEP = 2.0
_MOST_SOLVED_DIRECTLY = 600


class Tree(NamedTuple):
    parents: Ints
    """Row 0 is the root, and a parent comes before its children."""
    depths: Ints
    gains: Ints
    """Which is each row's: 0 for the intercept, then `LONGEST_TERM` of them for each word."""
    size: int
    """The number of gains."""

    @classmethod
    def of(cls, parents: Ints, depths: Ints, words: Ints, word_count: int) -> Self:
        """`words` has the word that each row adds."""
        gains = np.zeros(len(parents), np.int32)
        _number_gains(parents, words, gains)
        return cls(parents, depths, gains, 1 + LONGEST_TERM * word_count)

    def down(self, gains: Floats) -> Floats:
        """For each row, the sum of its gain and its ancestors'."""
        sums = np.empty(len(self.parents))
        _sum_down(self.parents, self.gains, gains, sums)
        return sums

    def up(self, values: Array) -> Floats:
        """For each gain, the sum of `values` over the rows that have it or inherit it."""
        sums = np.zeros(self.size)
        _sum_up(self.parents, self.gains, values.astype(np.float64), sums)
        return sums

    def holding(self, values: Array) -> Floats:
        """By word, then length: the sum of `values` over the rows with the term that ends there."""
        return self.up(values)[1:].reshape(-1, LONGEST_TERM)[:, ::-1].cumsum(axis=1)[:, ::-1]


def fit(tree: Tree, weights: Floats) -> tuple[Floats, Floats]:
    """From `weights` by label and row, the intercepts; and the coefficients, by label, then word,
    then length. They are scikit-learn's with C = 1, where the second of two labels stays at 0.

    More labels take their steps in turn, each against the rest.
    """
    totals, sums = weights.sum(axis=0), weights.sum(axis=1)
    rows = np.flatnonzero(totals > 0)
    wanted, totals = weights.take(rows, axis=1), totals.take(rows)
    cases = [_Cases(rows, each, totals) for each in wanted]
    gains = np.zeros((len(weights), tree.size))
    gains[:, 0] = np.log(sums / sums[-1])
    if len(weights) == 2:
        log_odds = np.full(len(rows), gains[0, 0])
        for _ in range(_MOST_STEPS):
            if _step(tree, cases[0], gains[0], log_odds) < _SETTLED:
                break
    else:
        _fit_in_turn(tree, cases, gains)
    return gains[:, 0], _coefficients(gains)


class _Cases(NamedTuple):
    """The rows that have comments. `wanted` is one label's part of each one's total weight."""

    rows: Ints
    wanted: Floats
    totals: Floats

    def errors(self, log_odds: Floats) -> Floats:
        """Each one's miss, and below it the variance: the loss's first and second derivatives."""
        errors = np.empty((2, len(log_odds)))
        leans = np.tanh(log_odds / 2, dtype=np.float32)  # many times quicker than in doubles
        _compare(leans, self.wanted, self.totals, errors)
        return errors


def _fit_in_turn(tree: Tree, cases: list[_Cases], gains: Floats) -> None:
    for _ in range(_MOST_STEPS):
        before, scores = gains.copy(), np.array([tree.down(g).take(cases[0].rows) for g in gains])
        odds = np.exp(scores - scores.max(axis=0))
        every = odds.sum(axis=0)
        for label, own in enumerate(gains):
            rest = np.maximum(every - odds[label], 1e-15)
            log_odds = np.log(np.maximum(odds[label], 1e-15) / rest)
            _step(tree, cases[label], own, log_odds)
            every = rest * (1 + np.exp(log_odds))
        gains -= gains.mean(axis=0)  # which changes no probability, and lowers the penalty
        if np.abs(gains - before).max() < _SETTLED**3:
            break


def _step(tree: Tree, cases: _Cases, gains: Floats, log_odds: Floats) -> float:
    """Move one label's gains and the cases' log-odds, and say how far."""
    misses, variances = np.zeros((2, len(tree.parents)))
    misses[cases.rows], variances[cases.rows] = cases.errors(log_odds)
    step = _solve(tree, variances, tree.up(misses) + _penalty_gradient(gains))
    longest, change = float(np.abs(step).max()), tree.down(step).take(cases.rows)
    length = 1 / max(1, longest / _LONGEST_STEP)  # a full step can overshoot when far away
    if longest >= _SETTLED:  # Mending its length is cheap, and saves whole steps.
        misses, variances = cases.errors(log_odds - length * change)
        pull = _penalty_gradient(step)
        slope = misses @ change + pull @ (gains - length * step)
        curvature = variances @ change**2 + pull @ step
        length = min(max(length + slope / curvature, length / 2), length * 2)
    gains -= length * step
    log_odds -= length * change
    return longest


def _solve(tree: Tree, variances: Floats, gradient: Floats) -> Floats:
    """The gradient over the Hessian. That of a very long target is too large to write out."""
    shape = tree.size, tree.size
    if tree.size <= _MOST_SOLVED_DIRECTLY:
        hessian = np.zeros(shape)
        _fill_hessian(tree.parents, tree.depths, tree.gains, variances, hessian)
        step: Floats = dposv(hessian.T, gradient, overwrite_a=True)[1]
        return step
    diagonal = tree.up(variances) + 1
    product = LinearOperator(
        shape, lambda x: tree.up(variances * tree.down(x)) + _penalty_gradient(x), dtype=float
    )
    scaling = LinearOperator(shape, lambda x: x / diagonal, dtype=float)
    step, _ = cg(product, gradient, rtol=1e-2, M=scaling)
    return step


def _coefficients(gains: Floats) -> Floats:
    return np.diff(gains[:, 1:].reshape(len(gains), -1, LONGEST_TERM), prepend=0)


def _penalty_gradient(gains: Floats) -> Floats:
    """Of half the sum of the squared coefficients."""
    gradient = np.zeros(len(gains))
    _pull(gains, gradient)
    return gradient


@kernel
def _number_gains(parents: Ints, words: Ints, gains: Ints) -> None:
    for row in range(1, len(parents)):
        parent, gain = parents[row], 1 + LONGEST_TERM * words[row]
        if parent and words[parent] == words[row] - 1:
            gain += min((gains[parent] - 1) % LONGEST_TERM + 1, LONGEST_TERM - 1)
        gains[row] = gain


@kernel
def _sum_down(parents: Ints, gains: Ints, values: Floats, sums: Floats) -> None:
    sums[0] = values[0]
    for row in range(unsigned(1), unsigned(len(parents))):
        sums[row] = sums[unsigned(parents[row])] + values[unsigned(gains[row])]


@kernel
def _sum_up(parents: Ints, gains: Ints, values: Floats, sums: Floats) -> None:
    for row in range(len(parents) - 1, 0, -1):
        value = values[unsigned(row)]
        values[unsigned(parents[unsigned(row)])] += value
        sums[unsigned(gains[unsigned(row)])] += value
    sums[0] = values[0]


@kernel
def _compare(leans: Floats, wanted: Floats, totals: Floats, errors: Floats) -> None:
    for case in range(len(leans)):
        share = (1.0 + leans[case]) / 2
        errors[0, case] = totals[case] * share - wanted[case]
        errors[1, case] = totals[case] * share * (1 - share)


@kernel
def _pull(gains: Floats, gradient: Floats) -> None:
    for gain in range(1, len(gains)):
        gradient[gain] = gains[gain]
        if (gain - 1) % LONGEST_TERM:
            gradient[gain] -= gains[gain - 1]
            gradient[gain - 1] -= gradient[gain]


@kernel
def _fill_hessian(
    parents: Ints, depths: Ints, gains: Ints, variances: Floats, hessian: Floats
) -> None:
    """Its lower half: the loss's part, and then the penalty's."""
    for row in range(len(parents) - 1, 0, -1):
        ancestor = unsigned(row)
        gain, variance = unsigned(gains[ancestor]), variances[ancestor]
        variances[unsigned(parents[ancestor])] += variance
        for _ in range(depths[ancestor]):
            hessian[gain, unsigned(gains[ancestor])] += variance
            ancestor = unsigned(parents[ancestor])
    hessian[0, 0] = variances[0]
    for own in range(1, len(hessian)):
        hessian[own, 0] = hessian[own, own]  # every row has the intercept
        hessian[own, own] += 1
        if (own - 1) % LONGEST_TERM:
            hessian[own - 1, own - 1] += 1
            hessian[own, own - 1] -= 1
