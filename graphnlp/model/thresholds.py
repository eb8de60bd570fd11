"""Where to draw the line between classes, so that rare ones are not drowned.

Each `_lean` takes held-out log-odds and their true classes, and gives what to add to the log-odds
when choosing a class. Probabilities are left alone.
"""

from dataclasses import replace

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import Head, ranked, softmax

_RATING_POWER = 0.85
_THRESHOLD_ROUNDS = 3


def no_lean(log_odds: Floats, classes: Ints) -> Floats:
    return np.zeros(log_odds.shape[1])


def rating_lean(log_odds: Floats, classes: Ints) -> Floats:
    counts = np.bincount(classes, minlength=log_odds.shape[1]) + 1
    return np.asarray(_RATING_POWER * np.log(counts.sum() / counts))


def with_thresholds(head: Head, log_odds: Floats) -> Head:
    """A rating's threshold is half its expected F1, which itself depends on the thresholds."""
    shares = softmax(log_odds)
    for _ in range(_THRESHOLD_ROUNDS):
        chosen = np.eye(len(head.classes))[ranked(head.ranking(log_odds))[0]]
        thresholds = (chosen * shares).sum(axis=0) / np.maximum((chosen + shares).sum(axis=0), 1)
        head = replace(head, thresholds=thresholds.tolist())
    return head


def topic_lean(log_odds: Floats, classes: Ints) -> Floats:
    """The threshold is midway between the best one on these comments, and the one that theory
    expects: half the best F1."""
    if not len(classes):
        return np.zeros(2)
    likelihoods = softmax(log_odds)[:, 0]
    order = np.argsort(-likelihoods, stable=True)
    found = np.cumsum(classes[order] == 0)
    f1 = 2 * found / (np.arange(1, len(order) + 1) + found[-1])
    threshold = np.clip((likelihoods[order[f1.argmax()]] + f1.max() / 2) / 2, 0.1, 0.5)
    return np.array([np.log((1 - threshold) / threshold), 0])
