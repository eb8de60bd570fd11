"""The lecture's figures. a of A comments with a label hold a pattern, and b of B without it."""

import numpy as np

from graphnlp._plumbing.arrays import Array, Floats, Ints

ONE_WORD_MINIMUM = 96.0
"""1.96² x 0.25 / 0.1²: enough comments to know a proportion to within 0.1."""
_FALL_PER_WORD = 0.15
_LEAST_SHARE = 1e-6


def log_shares(votes: Array) -> Floats:
    """Log-odds from votes whose last axis is the labels. They stay finite for a label with none."""
    shares: Floats = votes / votes.sum(axis=-1, keepdims=True)
    return np.log(np.maximum(shares, _LEAST_SHARE))


def minimum_repetition(lengths: Ints, one_word: float = ONE_WORD_MINIMUM) -> Floats:
    return np.multiply(one_word, _FALL_PER_WORD ** (lengths - 1.0))


def pooled_z(a: Ints, A: Ints, b: Ints, B: Ints) -> Floats:
    """The two-proportion test, or 0 where there is nothing to compare."""
    with np.errstate(divide="ignore", invalid="ignore"):
        p = (a + b) / (A + B)
        z: Floats = (a / A - b / B) / np.sqrt(p * (1 - p) * (1 / A + 1 / B))
    return np.nan_to_num(z)


def lecture_z(ratios: Floats, A: Ints) -> Floats:
    """It ignores how often the pattern was seen, so it is no test of significance."""
    z: Floats = np.sqrt(A) * abs(ratios - 1) / (2 * np.sqrt(ratios))
    return z
