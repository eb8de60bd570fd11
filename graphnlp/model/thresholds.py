"""Where to draw the line between classes, so that rare ones are not drowned.

Each `_lean` takes held-out log-odds and their true classes, and gives what to add to the log-odds
when choosing a class. Probabilities are left alone.
"""

from dataclasses import replace

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import Head, ranked, softmax

_LABEL_POWER, _RATING_POWER = 0.3, 0.85
_ENOUGH_ROWS, _WORTHWHILE_F1 = 1_000, 0.01
_HURDLE_ROUNDS = 3


def label_lean(log_odds: Floats, classes: Ints) -> Floats:
    """The likeliest label wins, unless favouring the rare ones clearly does better."""
    lean = _against_shares(log_odds, classes, _LABEL_POWER)
    if len(classes) < _ENOUGH_ROWS:
        return np.zeros_like(lean)
    gain = _macro_f1(log_odds + lean, classes) - _macro_f1(log_odds, classes)
    return lean if gain >= _WORTHWHILE_F1 else np.zeros_like(lean)


def rating_lean(log_odds: Floats, classes: Ints) -> Floats:
    return _against_shares(log_odds, classes, _RATING_POWER)


def with_hurdles(head: Head, log_odds: Floats) -> Head:
    """A rating's hurdle is half its expected F1, which itself depends on the hurdles."""
    shares = softmax(log_odds)
    for _ in range(_HURDLE_ROUNDS):
        chosen = np.eye(len(head.classes))[ranked(head.ranking(log_odds))[0]]
        hurdles = (chosen * shares).sum(axis=0) / np.maximum((chosen + shares).sum(axis=0), 1)
        head = replace(head, hurdles=hurdles.tolist())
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


def _against_shares(log_odds: Floats, classes: Ints, power: float) -> Floats:
    counts = np.bincount(classes, minlength=log_odds.shape[1]) + 1
    return np.asarray(power * np.log(counts.sum() / counts))


def _macro_f1(log_odds: Floats, classes: Ints) -> float:
    chosen, width = ranked(log_odds)[0], log_odds.shape[1]
    right, *totals = (
        np.bincount(c, minlength=width) for c in (classes[chosen == classes], classes, chosen)
    )
    return float(np.mean(2 * right / np.maximum(np.sum(totals, axis=0), 1)))
