"""From scores to log-odds that mean what they say."""

import numpy as np

from graphnlp.arrays import Floats, Ints
from graphnlp.graph.heads import softmax

_NEWTON_STEPS = 25
_PULL = 0.5
"""How hard the expected slopes, and a bias of 0, hold against a few comments."""


def calibrate(
    scores: Floats, classes: Ints, shapes: Floats, expected: Floats
) -> tuple[Floats, Floats]:
    """The slopes, by column and class, and the bias that best explain held-out `classes`.

    The slopes are a sum of `shapes`, each by column and class, whose sizes are fitted by multinomial
    logistic regression. With no comments to go by, the sizes are the `expected` ones.
    """
    count, width = len(shapes), shapes.shape[2]
    inputs = np.einsum("ic,sck->sik", scores, shapes)
    truth = np.eye(width)[classes]
    start = np.r_[expected, np.zeros(width)]
    sizes = start.copy()
    for _ in range(_NEWTON_STEPS if len(classes) else 0):
        shares = softmax(np.tensordot(sizes[:count], inputs, 1) + sizes[count:])
        centred = inputs - (inputs * shares).sum(axis=2, keepdims=True)
        weighted = centred * shares
        misses = shares - truth
        gradient = np.r_[np.tensordot(inputs, misses, 2), misses.sum(axis=0)]
        hessian = np.block(
            [
                [np.tensordot(weighted, centred, ((1, 2), (1, 2))), weighted.sum(axis=1)],
                [weighted.sum(axis=1).T, np.diag(shares.sum(axis=0)) - shares.T @ shares],
            ]
        )
        step = np.linalg.solve(
            hessian + _PULL * np.eye(len(sizes)), gradient + _PULL * (sizes - start)
        )
        sizes -= step / max(1, np.abs(step).max())  # a full step can overshoot when far away
        if np.abs(step).max() < 1e-6:
            break
    # Noise in a small corpus must not turn the evidence round.
    sizes[:count] = np.where(expected > 0, np.maximum(sizes[:count], expected / 10), sizes[:count])
    return np.tensordot(sizes[:count], shapes, 1), sizes[count:]
