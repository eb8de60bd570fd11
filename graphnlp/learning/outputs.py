"""Learning each thing that a graph predicts, as columns of weights and the heads that read them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from graphnlp.arrays import Bools, Floats, Ints
from graphnlp.graph.heads import Head, ranked
from graphnlp.graph.walking import Kind
from graphnlp.learning.calibration import calibrate
from graphnlp.learning.design import Design
from graphnlp.learning.fitting import Fit, fit
from graphnlp.learning.leaning import label_lean, rating_lean, topic_lean
from graphnlp.progress import Progress
from graphnlp.threads import in_parallel

_FOLDS = 5
_ENOUGH_HELD_OUT = 5_000
"""Further folds are left out once this many comments have been scored by a fit without them."""
_USUAL_SLOPE = 4.0
_TOPIC_KINDS = Kind.WORD, Kind.FORM, Kind.PAIR, Kind.QUESTION_WORD, Kind.FEATURE
_NAME_HINT = 3.0


@dataclass(frozen=True)
class Target:
    kind: Literal["label", "topic", "rating"]
    name: str
    classes: list[str]
    answers: Ints
    """Each comment's class, or one past the last where it has none."""
    sides: Bools
    """For each column of weights, the classes that it is fitted to tell from the others."""
    expected: Floats
    """The usual slopes, by column and class."""
    lean: Callable[[Floats, Ints], Floats]


def label_target(names: list[str], labels: Ints) -> Target:
    # With two labels, one column says it all: the first label against the second.
    sides = np.eye(len(names), dtype=np.bool_)[: 1 if len(names) == 2 else None]
    slope = _USUAL_SLOPE if len(names) == 2 else _USUAL_SLOPE / 2
    return Target("label", "label", names, labels, sides, slope * sides, label_lean)


def topic_target(name: str, raised: Bools) -> Target:
    sides = np.array([[True, False]])
    answers = (~raised).astype(np.int32)
    return Target("topic", name, ["yes", "no"], answers, sides, _USUAL_SLOPE * sides, topic_lean)


def rating_target(name: str, stars: Ints) -> Target:
    """One column tells the lowest rating from the rest, and one the highest. `stars` has 0 for none."""
    given = np.unique(stars[stars > 0])
    answers = np.where(stars > 0, np.searchsorted(given, stars), len(given))
    sides = np.array([given > given[0], given == given[-1]])
    expected = np.tile(np.linspace(-2, 2, len(given)), (2, 1))
    return Target("rating", name, list(map(str, given)), answers, sides, expected, rating_lean)


def learn(design: Design, targets: list[Target], progress: Progress) -> tuple[Floats, list[Head]]:
    """The weights, by node and column, and a head for each target."""
    columns: list[Floats] = []
    heads = []
    for target in targets:
        progress("Fitting weights", len(heads), len(targets))
        fits, scores, classes = _fitted(design, target)
        slopes, bias = calibrate(scores, classes, target.expected)
        log_odds = scores @ slopes + bias
        lean = target.lean(log_odds, classes)
        right = ranked(log_odds + lean)[0] == classes
        heads.append(
            Head(
                kind=target.kind,
                name=target.name,
                classes=target.classes,
                columns=list(range(len(columns), len(columns) + len(fits))),
                slopes=slopes.tolist(),
                bias=([each.bias for each in fits] @ slopes + bias).tolist(),
                lean=lean.tolist(),
                measured={"accuracy": right.mean(), "comments": len(right)} if len(right) else {},
            )
        )
        columns += [each.weights for each in fits]
    return np.column_stack(columns), heads


def _fitted(design: Design, target: Target) -> tuple[list[Fit], Floats, Ints]:
    """A fit for each column; the scores of comments from fits without them; and their classes."""
    kinds: Collection[Kind] = Kind
    if target.kind == "topic":
        kinds = _TOPIC_KINDS
        design = design.hinting(_NAME_HINT * design.priors.closeness(target.name))
    rows = np.flatnonzero(target.answers < len(target.classes))
    classes = target.answers[rows]
    folds = _folds(classes)
    scores = np.zeros((len(rows), len(target.sides)))
    fits: dict[int, Fit] = {}

    def work(job: tuple[int, int]) -> None:
        column, fold = job
        kept = folds != fold
        fitted = fit(design, rows[kept], target.sides[column][classes[kept]], kinds)
        if kept.all():
            fits[column] = fitted
        else:
            sums = design.matrix.sums(fitted.weights[:, None], [0])
            scores[~kept, column] = fitted.bias + sums[rows[~kept], 0]

    # The last "fold" holds nothing out.
    in_parallel(work, list(product(range(len(target.sides)), range(folds.max() + 2))))
    held = folds >= 0
    return [fits[column] for column in sorted(fits)], scores[held], classes[held]


def _folds(classes: Ints) -> Ints:
    """Each comment's fold, with every class spread evenly; -1 for one that is never held out."""
    folds = np.empty(len(classes), np.int64)
    folds[np.argsort(classes, stable=True)] = np.arange(len(classes)) % _FOLDS
    too_few = np.sort(np.bincount(classes, minlength=2))[-2] < _FOLDS
    needed = 0 if too_few else -(-_ENOUGH_HELD_OUT * _FOLDS // len(classes))
    return np.where(folds < needed, folds, -1)
