"""A label and probabilities for every comment, even one that has no verdict."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Floats, Ints
from graphnlp.graph.header import Header
from graphnlp.graph.inputs import Inputs
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.policy import Policy


class Answers(NamedTuple):
    chosen: Ints
    probabilities: Floats
    answered: Bools


def label_shares(header: Header) -> Floats:
    """Of the training comments. They are even if there are none, as in a graph with a base."""
    totals = np.array(list(header.totals.values()), np.float64) + (not any(header.totals.values()))
    shares: Floats = totals / totals.sum()
    return shares


def answers_of(classifier: Classifier, inputs: Inputs, policy: Policy) -> Answers:
    """A blank gets the commonest training label, and each label's share as its probability."""
    shares = label_shares(classifier.graph.header)

    def answers(verdicts: Verdicts) -> Answers:
        choice, answered = verdicts.label, verdicts.answered
        assert choice is not None
        return Answers(
            np.where(answered, choice.chosen, shares.argmax()),
            np.where(answered[:, None], choice.probabilities, shares),
            answered,
        )

    return Answers(*gathered(answers, classifier, inputs, policy))


def gathered(
    arrays_of: Callable[[Verdicts], tuple[Array, ...]],
    classifier: Classifier,
    inputs: Inputs,
    policy: Policy,
) -> list[Array]:
    """Each block's arrays, joined end to end."""
    blocks = classifier.map(arrays_of, inputs, policy, evidence=False)
    return [np.concatenate(column) for column in zip(*blocks, strict=True)]
