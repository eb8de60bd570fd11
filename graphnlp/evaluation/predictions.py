"""What each method made of the test comments, gathered from the trials."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.arrays import Array, Bools, Floats, Ints
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.evaluation.answers import answers_of, gathered, label_shares
from graphnlp.evaluation.protocols import Trial
from graphnlp.graph.inputs import Inputs
from graphnlp.methods.registry import DEFAULT_METHOD
from graphnlp.tables.arrow import distinct, from_numpy
from graphnlp.tables.values import value_key
from graphnlp.text.steps import Steps, steps_of
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.explaining import explain_each
from graphnlp.verdicts.files import inputs_from
from graphnlp.verdicts.policy import Policy
from graphnlp.verdicts.verdict import Verdict

BASELINE = "commonest"


@dataclass
class Predictions:
    """One method's `Answers`, from all its trials."""

    chosen: Ints
    probabilities: Floats
    answered: Bools
    seconds: float | None = None
    """None for answers that were made elsewhere."""
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """By row, if they were asked for."""

    @classmethod
    def empty(cls, comments: int, labels: int) -> Self:
        chosen, answered = np.zeros(comments, np.int64), np.ones(comments, bool)
        return cls(chosen, np.zeros((comments, labels)), answered)


class Outcomes:
    def __init__(
        self,
        comments: pa.Table,
        methods: Iterable[str],
        known: Iterable[str] = (),
        *,
        explains: bool = False,
    ):
        """`known` labels are a graph's: the comments may lack some, or spell them another way."""
        self.comments, self.explains = comments, explains
        cells, codes = distinct(comments["label"])
        spellings = {value_key(name): name for name in (*filter(None, cells), *known)}
        self.labels = sorted(spellings.values(), key=lambda name: (name.casefold(), name))
        self._numbers = {value_key(name): number for number, name in enumerate(self.labels)}
        self.truth: Ints = np.array([self._numbers[value_key(c)] if c else -1 for c in cells])[
            codes
        ]
        """Each comment's label, or -1 if it has none."""
        shape = len(comments), len(self.labels)
        self.methods = {name: Predictions.empty(*shape) for name in (*methods, BASELINE)}
        self.topics: dict[str, Bools] = {}
        self.ratings: dict[str, Ints] = {}
        self.steps: dict[int, Steps] = {}
        """Each row's cleaning, if it `explains`."""
        self.methods[BASELINE].seconds = 0.0

    def run(self, trials: Iterable[Trial], progress: Progress = unseen) -> Self:
        done, total = 0, len(self.comments) * (len(self.methods) - 1)
        progress("Evaluating", done, total)
        for classifier, rows, policies in trials:
            header = classifier.graph.header
            inputs = inputs_from(self.comments.take(from_numpy(rows)), header.columns.features)
            if self.explains:
                steps = steps_of(inputs.texts, header.settings, classifier.graph.vocabulary)
                self.steps.update(zip(rows.tolist(), steps, strict=True))
            for name, policy in policies.items():
                if header.labels:
                    self._label(self.methods[name], rows, classifier, inputs, policy)
                if name == DEFAULT_METHOD:
                    self._describe(rows, classifier, inputs, policy)
                done += len(rows)
                progress("Evaluating", done, total)
        return self

    def add(self, name: str, predictions: Predictions) -> None:
        """Answers that were made elsewhere. Where there is none, the baseline's stands in."""
        baseline, blank = self.methods[BASELINE], ~predictions.answered
        predictions.chosen[blank] = baseline.chosen[blank]
        predictions.probabilities[blank] = baseline.probabilities[blank]
        self.methods[name] = predictions

    def _label(
        self, into: Predictions, rows: Ints, classifier: Classifier, inputs: Inputs, policy: Policy
    ) -> None:
        graph = classifier.graph
        if user_words := policy.method.user_words():
            classifier = Classifier(graph, user_words)
        started = time.perf_counter()
        answers = answers_of(classifier, inputs, policy)
        into.seconds = (into.seconds or 0) + time.perf_counter() - started
        if self.explains:
            verdicts = explain_each(classifier.verdicts(inputs, policy, evidence=True))
            into.verdicts.update(zip(rows.tolist(), verdicts, strict=True))

        numbers = np.array([self._numbers[value_key(name)] for name in graph.header.labels])
        shares, cells = label_shares(graph.header), np.ix_(rows, numbers)
        into.chosen[rows], into.answered[rows] = numbers[answers.chosen], answers.answered
        into.probabilities[cells] = answers.probabilities
        if not any(graph.header.totals.values()):  # only the test comments show the commonest
            shares = np.bincount(self.truth + 1, minlength=len(self.labels) + 1)[numbers + 1]
            shares, blank = shares / max(shares.sum(), 1), rows[~answers.answered]
            into.chosen[blank] = numbers[shares.argmax()]
            into.probabilities[np.ix_(blank, numbers)] = shares
        baseline = self.methods[BASELINE]
        baseline.chosen[rows], baseline.probabilities[rows] = numbers[shares.argmax()], 0
        baseline.probabilities[cells] = shares

    def _describe(self, rows: Ints, classifier: Classifier, inputs: Inputs, policy: Policy) -> None:
        """Topics and ratings, which always come from the fitted weights."""
        heads = [head for head in classifier.graph.header.heads if head.kind != "label"]
        if not heads:
            return

        def answers(verdicts: Verdicts) -> tuple[Array, ...]:
            return tuple(
                verdicts.raises(head)
                if head.kind == "topic"
                else np.array(head.classes, np.int64)[verdicts.choice(head).chosen]
                for head in heads
            )

        columns = gathered(answers, classifier, inputs, policy)
        for head, column in zip(heads, columns, strict=True):
            into: dict[str, Array] = self.topics if head.kind == "topic" else self.ratings
            into.setdefault(head.name, np.zeros(len(self.comments), column.dtype))[rows] = column
