"""One unit's working, for a student to check by hand: the lecture's table and its paragraph."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array, Floats
from graphnlp.graph.heads import softmax
from graphnlp.graph.ratios import likelihood_ratios
from graphnlp.methods.common.overlap import Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.statistics import lecture_z, minimum_repetition, pooled_z
from graphnlp.methods.method import Finding, Scores
from graphnlp.text.tokens import STOP_WORD

MOST_ROWS = 40
_MOST_LISTED = 25


@dataclass(frozen=True)
class Working:
    result: Scores
    unit: int
    chosen: int
    findings: list[Finding]
    patterns: Patterns
    """The unit's own, in the order that the method found them."""
    scores: Floats

    @property
    def labels(self) -> list[str]:
        return self.result.head.classes

    @property
    def subject(self) -> int:
        """The label that ratios are for: with two labels the first, with more the chosen one."""
        return self.chosen if len(self.labels) > 2 else 0

    @cached_property
    def targets(self) -> Targets:
        return Targets.of_one(self.result.batch, self.result.units, self.unit)

    def probability(self, label: int) -> float:
        return float(softmax(self.result.log_odds[self.unit, None])[0, label])

    def ratios(self, patterns: Patterns) -> Floats:
        return likelihood_ratios(patterns.counts, patterns.totals)[:, self.subject]

    def table(self, patterns: Patterns, columns: dict[str, Array]) -> list[dict[str, Any]]:
        """Each pattern with its counts, and then `columns`."""
        counts = {f"{label} count": patterns.counts[:, i] for i, label in enumerate(self.labels)}
        cells = {"combination": list(patterns.typed(self.result.batch.tokens))}
        cells |= {heading: column.tolist() for heading, column in (counts | columns).items()}
        return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]

    def lecture_table(self, patterns: Patterns, **curve: float) -> list[dict[str, Any]]:
        a, A = patterns.counts[:, self.subject], patterns.totals[:, self.subject]
        b, B = patterns.counts.sum(axis=1) - a, patterns.totals.sum(axis=1) - A
        ratios = self.ratios(patterns)
        columns = {
            "LR": ratios,
            "length": patterns.lengths,
            "minimum repetition": minimum_repetition(patterns.lengths, **curve),
            "z": pooled_z(a, A, b, B),
            "lecture z": lecture_z(ratios, A),
        }
        return self.table(patterns, columns)

    def strongest(self, most: int | None = MOST_ROWS) -> Array:
        """Rows of `patterns`, the best for the chosen label first."""
        others = np.delete(self.scores, self.chosen, axis=1).max(axis=1)
        return np.argsort(others - self.scores[:, self.chosen], stable=True)[:most]

    def by_label(self, values: Iterable[Any], style: str = ",") -> str:
        pairs = zip(values, self.labels, strict=True)
        return ", ".join(f"{value:{style}} {label}" for value, label in pairs)

    def share(self, votes: Array, style: str) -> str:
        own, all_ = votes[self.subject], votes.sum()
        label = self.labels[self.subject]
        return f"The probability of {label} is {own:{style}} / {all_:{style}} = {own / all_:.2f}."

    def unmatched(self) -> tuple[list[dict[str, Any]], str]:
        return [], self.paragraph("No training comment holds any, so the commonest label is given.")

    def paragraph(self, *how: str, stop_words: bool = False) -> str:
        """`how` is what is particular to the method. With `stop_words`, it leaves none out."""
        totals = self.result.batch.totals
        training = f"The training set has {totals.sum():,} comments ({self.by_label(totals)})."
        left_out = [] if stop_words else self._left_out()
        return " ".join([*self._decision(), training, *left_out, *how])

    def _decision(self) -> list[str]:
        result, label = self.result, self.labels[self.chosen]
        log_odds = result.log_odds[self.unit]
        own = int(np.argmax(result.ranking(log_odds)))
        if own != self.chosen:
            share = self.probability(own)
            return [
                f"Classified as {label} by a lesson or the threshold.",
                f"The method alone gives {self.labels[own]}, with probability {share:.2f}.",
            ]
        if not self.findings or self.findings[0].contribution <= 0:
            return [f"Classified as {label} by default: no words tip the balance towards it."]
        deciding = self.findings[0].quote(result.batch.tokens)
        return [f'Classified as {label} because of "{deciding}".']

    def _left_out(self) -> list[str]:
        batch, units = self.result.batch, self.result.units
        tokens, own = batch.tokens, units.tokens_of(self.unit)
        common = tokens.forms[own][tokens.are(STOP_WORD)[own]].tolist()
        names = [batch.reader.forms[form] for form in dict.fromkeys(common)]
        listed = ", ".join(names[:_MOST_LISTED]) + (" and others" * (len(names) > _MOST_LISTED))
        return [
            f"Left out as common words: {listed}." if names else "No word was left out as common.",
            f"That leaves {counted(len(self.targets.places), 'word')}.",
        ]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
