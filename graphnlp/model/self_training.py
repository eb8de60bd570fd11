"""Learning from comments that have no label, by guessing it."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import softmax
from graphnlp.model.design import Design
from graphnlp.model.fitting import Fitted, fit_target, label_target

_ROUNDS, _SURE, _OWN_SHARE = 3, 0.75, 0.55
_EM_STEPS = 5
_CAUTION = 0.65
"""Weights that are fitted to guesses are surer than they are right."""


def self_trained(
    design: Design, names: list[str], base: Fitted, ticks: Ints | None, copies: Ints
) -> list[Fitted]:
    """The base's columns, with others fitted to the surer guesses if there are enough of those.

    Three things guard against drift: a comment is guessed by weights that were fitted without it,
    the base keeps its share of every guess, and the rounds are few.
    """
    parts = [base]
    for _ in range(_ROUNDS):
        shares = softmax(np.sum([part.scores @ part.expected for part in parts], axis=0))
        if ticks is not None:
            shares = _given_ticks(shares, ticks)
        guesses = np.where(shares.max(axis=1) >= _SURE, shares.argmax(axis=1), len(names))
        own = fit_target(design, label_target(names, guesses.astype(np.int32)), copies, np.inf)
        if (own.folds < 0).any():  # nearly every guess is the same
            break
        parts = [base.scaled(1 - _OWN_SHARE), own.scaled(_OWN_SHARE)]
    return [part.scaled(_CAUTION) for part in parts] if len(parts) > 1 else parts


def _given_ticks(shares: Floats, ticks: Ints) -> Floats:
    """Each guess by Bayes' rule. How often each label goes with each tick box is found by EM."""
    informed = shares
    for _ in range(_EM_STEPS):
        tallies = np.array([np.bincount(ticks, column) for column in informed.T]).T + 1
        informed = shares * (tallies / tallies.sum(axis=0))[ticks]
        informed /= informed.sum(axis=1, keepdims=True)
    return informed
