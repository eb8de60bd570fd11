"""Learning each thing that a graph predicts, as columns of weights and the heads that read them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from graphnlp.arrays import Bools, Floats, Ints
from graphnlp.graph.heads import Head, ranked
from graphnlp.learning.calibration import calibrate
from graphnlp.learning.design import Design
from graphnlp.learning.fitting import Fit, fit

_FOLDS = 5
_ENOUGH_HELD_OUT = 5_000
"""Further folds are left out once this many comments have been scored by a fit without them."""
_USUAL_SLOPE = 3.0


class Learner:
    def __init__(self, design: Design, advance: Callable[[], None]) -> None:
        self._design, self._advance = design, advance
        self._fits: list[Fit] = []
        self.heads: list[Head] = []

    @property
    def weights(self) -> Floats:
        return np.column_stack([column.weights for column in self._fits])

    def learn_labels(self, names: list[str], labels: Ints) -> None:
        """`labels` has `len(names)` for a comment without one."""
        rows = np.flatnonzero(labels < len(names))
        classes = labels[rows]
        # With two labels, one column says it all: the first label against the second.
        shape = np.eye(len(names))[: 1 if len(names) == 2 else None]
        held, scores, columns = self._fit(rows, classes, [classes == k for k in range(len(shape))])
        slopes, bias = calibrate(scores, classes[held], shape[None], np.array([_USUAL_SLOPE]))
        head = Head(
            kind="label",
            name="label",
            classes=names,
            columns=columns,
            slopes=slopes.tolist(),
            bias=bias.tolist(),
            lean=[0.0] * len(names),
        )
        self._add(head, scores, classes[held])

    def _fit(
        self, rows: Ints, classes: Ints, questions: list[Bools]
    ) -> tuple[Ints, Floats, list[int]]:
        """Fit a column for each question: the rows held out, their scores, and the columns."""
        folds = _folds(classes)
        scores = np.zeros((len(rows), len(questions)))
        for column, answers in enumerate(questions):
            for fold in range(folds.max() + 1):
                weights, bias = fit(self._design, rows[folds != fold], answers[folds != fold])
                sums = self._design.matrix.sums(weights[:, None], [0])
                scores[folds == fold, column] = bias + sums[rows[folds == fold], 0]
            self._fits.append(fit(self._design, rows, answers))
            self._advance()
        held = np.flatnonzero(folds >= 0)
        return held, scores[held], list(range(len(self._fits) - len(questions), len(self._fits)))

    def _add(self, head: Head, scores: Floats, classes: Ints) -> None:
        chosen, _ = ranked(head.log_odds(scores) + head.lean)
        measured = (
            {"accuracy": float((chosen == classes).mean()), "comments": len(classes)}
            if len(classes)
            else {}
        )
        bias = head.log_odds(np.array([[self._fits[column].bias for column in head.columns]]))[0]
        self.heads.append(replace(head, bias=bias.tolist(), measured=measured))


def _folds(classes: Ints) -> Ints:
    """Each comment's fold, with every class spread evenly; -1 for one that is never held out."""
    folds = np.empty(len(classes), np.int64)
    folds[np.argsort(classes, stable=True)] = np.arange(len(classes)) % _FOLDS
    too_few = np.sort(np.bincount(classes, minlength=2))[-2] < _FOLDS
    needed = 0 if too_few else -(-_ENOUGH_HELD_OUT * _FOLDS // len(classes))
    return np.where(folds < needed, folds, -1)
