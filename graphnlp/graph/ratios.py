"""Likelihood ratios, as the lecture defines them."""

import numpy as np
from numpy.typing import ArrayLike

from graphnlp._plumbing.arrays import Floats, Ints

_CLEAR_RATIO = 1.5


def likelihood_ratios(counts: ArrayLike, totals: ArrayLike) -> Floats:
    """Each label's ratio against the rest, for counts whose last axis is the labels.

    a and b are the comments that hold a pattern, with and without the label, out of A and B.
    """
    a, A = np.asarray(counts, np.float64), np.asarray(totals, np.float64)
    b, B = a.sum(axis=-1, keepdims=True) - a, A.sum(axis=-1, keepdims=True) - A
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(b == 0, a + 1, np.where(a == 0, 1 / (b + 1), (a / A) / (b / B)))


def leanings(counts: Ints, totals: ArrayLike) -> Ints:
    """The label that each row of counts clearly favours, or -1."""
    ratios = likelihood_ratios(counts, totals)
    strongest: Ints = np.argmax(np.insert(ratios, 0, _CLEAR_RATIO, axis=1), axis=1)
    return strongest - 1
