"""Learning from comments that have no label, by guessing it."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import softmax
from graphnlp.model.design import Design
from graphnlp.model.fitting import Fitted, fit_target, label_target

T = dict(sure=(0.9, 0.9, 0.8), share=0.5, last=0.5, given=0, em=0)
_FEWEST_COMMENTS = 100


def self_trained(
    design: Design,
    names: list[str],
    start: Floats,
    scores: Ints | None,
    copies: Ints,
    questions: Ints,
) -> Fitted | None:
    """Weights fitted to the surer guesses, if there are enough. `start` has the base's log-odds.

    Three things guard against drift: a comment is guessed by weights that were fitted without it,
    the base keeps its share of every guess, and the rounds are few.
    """
    log_odds, fitted = start, None
    for sure in T["sure"] if len(start) >= _FEWEST_COMMENTS else ():
        shares = softmax(log_odds)
        if T["em"]:
            shares = _with_groups(shares, questions)
        if scores is not None:
            shares = _with_scores(shares, scores)
        guesses = np.where(shares.max(axis=1) >= sure, shares.argmax(axis=1), len(names))
        fitted = fit_target(design, label_target(names, guesses.astype(np.int32)), copies, np.inf)
        if (fitted.folds < 0).any():
            return None
        log_odds = (1 - T["share"]) * start + T["share"] * fitted.scores @ fitted.expected
    return fitted


def _with_groups(shares, groups):
    out = shares.copy()
    for g in np.unique(groups):
        own = shares[groups == g]
        p = np.ones(2) / 2
        for _ in range(T["em"]):
            q = own * p
            q /= q.sum(axis=1, keepdims=True)
            p = (q.sum(axis=0) + 10) / (len(q) + 20)
        out[groups == g] = q
    return out


def _with_scores(shares: Floats, scores: Ints) -> Floats:
    """Each guess, given how often comments that are guessed alike have its score."""
    tallies = np.array([np.bincount(scores, column) for column in shares.T]).T + 1
    joint: Floats = shares * (tallies / tallies.sum(axis=0))[scores]
    return joint / joint.sum(axis=1, keepdims=True)
