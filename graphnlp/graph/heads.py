"""What a graph predicts: its label, each topic and each rating."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.tables.values import index_of

_ERROR_COST = 0.5


@dataclass(frozen=True, kw_only=True)
class Head:
    """A choice among classes, whose log-odds are linear in some columns of the node weights."""

    kind: Literal["label", "topic", "rating"]
    name: str
    classes: list[str]
    columns: list[int]
    slopes: list[list[float]]
    """By column, then class."""
    bias: list[float]
    lean: list[float]
    """Added to the log-odds when choosing a class, and never to the probabilities."""
    thresholds: list[float] = field(default_factory=list)
    """For each rating, the probability at which choosing it starts to raise its F1."""
    measured: dict[str, float] = field(default_factory=dict)
    """Scores on training comments that were held out of a fit."""
    biases: list[float] = field(default_factory=list)
    """If topics were merged, each one's column keeps its bias, and any may raise the topic."""
    words: list[str] = field(default_factory=list)
    """A user's words and phrases, any of which raises the topic."""
    related: list[str] = field(default_factory=list)
    """The words that those were widened to."""
    excluded: list[str] = field(default_factory=list)
    """Forms of these words that do not raise the topic."""

    @property
    def is_taught(self) -> bool:
        """Whether it is a topic that nothing but a lesson can raise."""
        return self.kind == "topic" and not (self.columns or self.words)

    @property
    def parts(self) -> list["Head"]:
        """The linear heads that a topic is made of."""
        if not self.biases:
            return [replace(self, words=[], related=[])] if self.columns else []
        (whole,) = replace(self, biases=[]).parts
        return [
            replace(whole, columns=[column], slopes=[slopes], bias=[bias, 0.0])
            for column, slopes, bias in zip(self.columns, self.slopes, self.biases, strict=True)
        ]

    def log_odds(self, sums: Floats) -> Floats:
        """From each unit's sum of weights in this head's columns."""
        by_class: Floats = np.dot(np.transpose(self.slopes), sums.T)
        by_class += np.reshape(self.bias, (-1, 1))  # numpy is slow along a short last axis
        return by_class.T

    def ranking(self, log_odds: Floats) -> Floats:
        """What classes are ranked by. A rating is marked down for its expected squared error."""
        if self.kind != "rating":
            return np.add(log_odds, self.lean)
        shares, stars = softmax(log_odds), np.array(self.classes, np.float64)
        errors = shares @ (stars[:, None] - stars) ** 2
        gains = (shares - (self.thresholds or 0)) * np.exp(self.lean)
        return np.asarray(gains - _ERROR_COST * errors)

    def class_named(self, name: str) -> int:
        return index_of(name, self.classes, self.kind)


def empty_topic(name: str) -> Head:
    even = [0.0, 0.0]
    return Head(
        kind="topic", name=name, classes=["yes", "no"], columns=[], slopes=[], bias=even, lean=even
    )


def ranked(log_odds: Floats) -> tuple[Ints, Ints]:
    """Each unit's likeliest class, and the runner-up."""
    if log_odds.shape[1] == 2:
        second_wins = (log_odds[:, 1] > log_odds[:, 0]).astype(np.int64)
        return second_wins, 1 - second_wins
    order = np.argsort(-log_odds, axis=1, stable=True)
    return order[:, 0], order[:, 1]


def softmax(log_odds: Floats) -> Floats:
    by_class = np.ascontiguousarray(log_odds.T)
    odds = np.exp(by_class - by_class.max(axis=0))
    shares: Floats = (odds / odds.sum(axis=0)).T
    return shares
