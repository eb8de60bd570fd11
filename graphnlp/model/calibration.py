"""From scores to log-odds that mean what they say."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import softmax

_NEWTON_STEPS = 25
_PULL = 1.0
"""How hard the expected slopes, and a bias of 0, hold against a few comments."""
_MOST_FREE_SLOPES = 150


def calibrate(
    scores: Floats, classes: Ints, expected: Floats, sample_weights: Floats | None = None
) -> tuple[Floats, Floats]:
    """The slopes, by column and class, and the bias that best explain held-out `classes`.

    This is multinomial logistic regression, pulled towards the `expected` slopes. With one column,
    or with very many, the slopes keep their expected proportions and only their size is fitted.
    """
    counts = np.ones((len(classes), 1)) if sample_weights is None else sample_weights[:, None]
    if len(expected) > 1 and expected.size <= _MOST_FREE_SLOPES:
        shapes = np.eye(expected.size).reshape(-1, *expected.shape)
        sizes, bias = _regress(scores, classes, counts, shapes, expected.ravel())
        return sizes.reshape(expected.shape), bias
    usual = np.abs(expected).max()
    (size,), bias = _regress(scores, classes, counts, expected[None] / usual, np.array([usual]))
    # Noise in a small corpus must not turn the evidence round.
    return expected * max(size / usual, 0.05), bias


def _regress(
    scores: Floats, classes: Ints, counts: Floats, shapes: Floats, start: Floats
) -> tuple[Floats, Floats]:
    """The size of each of `shapes` in the slopes, and the bias, by Newton's method."""
    count, width = len(shapes), shapes.shape[2]
    inputs = scores @ shapes
    truth = np.eye(width)[classes]
    start = np.r_[start, np.zeros(width)]
    sizes = start.copy()
    for _ in range(_NEWTON_STEPS if len(classes) else 0):
        shares = softmax(np.tensordot(sizes[:count], inputs, 1) + sizes[count:])
        centred = inputs - np.einsum("sik,ik->si", inputs, shares)[..., None]
        counted = counts * shares
        weighted, misses = centred * counted, counted - counts * truth
        gradient = np.r_[np.tensordot(inputs, misses, 2), misses.sum(axis=0)]
        across = weighted.sum(axis=1)
        hessian = np.block(
            [
                [np.tensordot(weighted, centred, ((1, 2), (1, 2))), across],
                [across.T, np.diag(counted.sum(axis=0)) - counted.T @ shares],
            ]
        )
        pulled = hessian + _PULL * np.eye(len(sizes)), gradient + _PULL * (sizes - start)
        step = np.linalg.solve(*pulled)
        sizes -= step / max(1, np.abs(step).max())  # a full step can overshoot when far away
        if np.abs(step).max() < 1e-6:
            break
    return sizes[:count], sizes[count:]
