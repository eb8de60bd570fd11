"""Learning each thing that a graph predicts, as columns of weights and the heads that read them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp._plumbing.progress import Progress
from graphnlp._plumbing.threads import in_parallel
from graphnlp.graph.heads import Head, ranked
from graphnlp.model.calibration import calibrate
from graphnlp.model.design import Design
from graphnlp.model.optimiser import Fit, Sample, fit
from graphnlp.model.thresholds import no_lean, rating_lean, topic_lean, with_thresholds

_FOLDS = 5
_ENOUGH_HELD_OUT = 5_000
"""Further folds are left out once this many comments have been scored by a fit without them."""
USUAL_SLOPE = 4.0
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
    sample_weights: Floats | None = None
    """What each comment counts for, with a mean of 1."""

    def weights_of(self, rows: Ints | Bools) -> Floats | None:
        return None if self.sample_weights is None else self.sample_weights[rows]


def label_target(names: list[str], labels: Ints) -> Target:
    # With two labels, one column says it all: the first label against the second.
    sides = np.eye(len(names), dtype=np.bool_)[: 1 if len(names) == 2 else None]
    slope = USUAL_SLOPE if len(names) == 2 else USUAL_SLOPE / 2
    return Target("label", "label", names, labels, sides, slope * sides, no_lean)


def topic_target(name: str, raised: Bools, known: Bools) -> Target:
    sides = np.array([[True, False]])
    answers = np.where(known, ~raised, 2).astype(np.int32)
    return Target("topic", name, ["yes", "no"], answers, sides, USUAL_SLOPE * sides, topic_lean)


def rating_target(name: str, stars: Ints) -> Target:
    """The columns ask: above the lowest rating, above the middle, the highest? 0 is no rating."""
    given = np.unique(stars[stars > 0])
    answers = np.where(stars > 0, np.searchsorted(given, stars), len(given))
    cuts = np.unique([0, (len(given) - 1) // 2, len(given) - 2])
    sides = np.arange(len(given)) > cuts[:, None]
    expected = np.tile(np.linspace(-1, 1, len(given)) * USUAL_SLOPE / len(cuts), (len(cuts), 1))
    return Target("rating", name, list(map(str, given)), answers, sides, expected, rating_lean)


class Fitted(NamedTuple):
    """Columns of weights, and how they bear on a target."""

    fits: list[Fit]
    folds: Ints
    """Each comment's fold, or -1 if it is never held out."""
    scores: Floats
    """For each comment in a fold, from the fits without that fold."""
    expected: Floats
    """The usual slopes, by column and class."""

    def scaled(self, share: float) -> "Fitted":
        return self._replace(expected=share * self.expected)


class Learnt(NamedTuple):
    columns: list[Floats]
    """Of weights, by node."""
    heads: list[Head]


def learn(
    designs: Mapping[str, Design], targets: list[Target], copies: Ints, progress: Progress
) -> Learnt:
    """`designs` are by kind of target. Comments with the same number in `copies` share a fold."""
    fitted: list[Fitted] = []
    for target in targets:
        progress("Fitting weights", len(fitted), len(targets))
        fitted.append(fit_target(designs[target.kind], target, copies))
    fits = [fit for columns in fitted for fit in columns.fits]
    owners = np.arange(len(targets)).repeat([len(columns.fits) for columns in fitted])
    ratings = [number for number, target in enumerate(targets) if target.kind == "rating"]

    heads = []
    for number, target in enumerate(targets):
        # A rating reads the other aspects' columns too, so a rarely rated one borrows from them.
        read = ratings if number in ratings else [number]
        unexpected = [np.zeros((len(fitted[n].fits), len(target.classes))) for n in read]
        parts = [
            fitted[n] if n == number else fitted[n]._replace(expected=nothing)
            for n, nothing in zip(read, unexpected, strict=True)
        ]
        columns = np.flatnonzero(np.isin(owners, read)).tolist()
        heads.append(replace(head_of(target, parts, fitted[number].folds), columns=columns))
    return Learnt([fit.weights for fit in fits], heads)


def unfitted_head(label: Target) -> Head:
    """The one of a graph that only counts."""
    return Head(
        kind="label", name="label", classes=label.classes, columns=[], slopes=[], bias=[], lean=[]
    )


def head_of(target: Target, parts: list[Fitted], folds: Ints) -> Head:
    """The one that reads these columns, calibrated on the comments that were held out."""
    held = (folds >= 0) & (target.answers < len(target.classes))
    scores, classes = np.hstack([part.scores[held] for part in parts]), target.answers[held]
    slopes, bias = calibrate(
        scores, classes, np.vstack([part.expected for part in parts]), target.weights_of(held)
    )
    log_odds = scores @ slopes + bias
    head = Head(
        kind=target.kind,
        name=target.name,
        classes=target.classes,
        columns=list(range(len(slopes))),
        slopes=slopes.tolist(),
        bias=([fit.bias for part in parts for fit in part.fits] @ slopes + bias).tolist(),
        lean=target.lean(log_odds, classes).tolist(),
    )
    if target.kind == "rating":
        head = with_thresholds(head, log_odds)
    right = ranked(head.ranking(log_odds))[0] == classes
    measured = {"accuracy": right.mean(), "comments": len(right)} if len(right) else {}
    return replace(head, measured=measured)


def fit_target(
    design: Design, target: Target, copies: Ints, held_out: float = _ENOUGH_HELD_OUT
) -> Fitted:
    if target.kind == "topic":
        design = design.hinting(_NAME_HINT * design.lexicon.closeness(target.name))
    answered, folds = target.answers < len(target.classes), _folds(target, copies, held_out)
    whole = folds.max() + 1  # a fold with nothing in it
    scores = np.zeros((len(folds), len(target.sides)))
    fits: dict[int, Fit] = {}

    def sample(fold: int) -> Sample:
        rows = np.flatnonzero(answered & (folds != fold))
        return Sample.of(design, rows, target.weights_of(rows))

    def work(job: tuple[int, int]) -> None:
        column, fold = job
        fitted = fit(
            design, samples[fold], target.sides[column][target.answers[samples[fold].rows]]
        )
        if fold == whole:
            fits[column] = fitted
        else:
            sums = design.matrix.sums(fitted.weights[:, None], range(1))
            scores[folds == fold, column] = fitted.bias + sums[folds == fold, 0]

    samples = in_parallel(sample, range(whole + 1))
    in_parallel(work, list(product(range(len(target.sides)), range(whole + 1))))
    return Fitted([fits[column] for column in sorted(fits)], folds, scores, target.expected)


def _folds(target: Target, copies: Ints, held_out: float) -> Ints:
    """Each class is spread evenly, except for ratings: they share folds, as they share columns."""
    count = len(target.answers)
    _, firsts, groups = np.unique(copies, return_index=True, return_inverse=True)
    folds = np.arange(count) % _FOLDS
    if target.kind != "rating":
        folds[np.argsort(target.answers, stable=True)] = folds.copy()
        classes = len(target.classes)
        different = np.bincount(target.answers[firsts], minlength=classes)[:classes]
        if np.sort(different)[-2] < _FOLDS:
            return np.full(count, -1)
        count = int(np.count_nonzero(target.answers < classes))
    elif len(firsts) < _FOLDS**2:
        return np.full(count, -1)
    folds = folds[firsts[groups]]
    return np.where(folds < _FOLDS * held_out / count, folds, -1)
