"""Two ways for a unit's patterns to make its log-odds: by adding up, and by voting."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.patterns import Patterns, ranks_within
from graphnlp.methods.common.statistics import log_shares
from graphnlp.methods.common.working import Working
from graphnlp.methods.method import QUOTES, Finding, Reasons, Scores
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units

Show = Callable[[Working], tuple[list[dict[str, Any]], str]]
"""A method's table and paragraph for one unit."""


@dataclass(frozen=True)
class ScoredPatterns:
    patterns: Patterns
    scores: Floats
    """By pattern, then label."""
    show: Show
    source: str = "combination"


class Sum(Scores):
    """The scores are log-odds, and are added to the prior."""

    def __init__(
        self, batch: Batch, units: Units, head: Head, scored: ScoredPatterns, prior: Floats
    ) -> None:
        """`prior` is by label, or by unit and then label."""
        self.scored, self.sums = scored, scored.patterns.sums(scored.scores, len(units))
        self._prior = np.broadcast_to(prior, self.sums.shape)
        super().__init__(batch, units, head, self._prior + self._evidence())

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        patterns, scores = self.scored.patterns, self.scored.scores
        rows = patterns.rows_of(unit)
        moves = self._contributions(rows, chosen, rival)
        order = np.argsort(-moves, stable=True)
        findings = list(map(self._finding, rows[order].tolist(), moves[order].tolist()))
        working = Working(self, unit, chosen, findings, patterns.take(rows), scores[rows])
        prior = float(self._prior[unit, chosen] - self._prior[unit, rival])
        return Reasons(findings, prior, *self.scored.show(working))

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        patterns = self.scored.patterns
        units = patterns.units
        moves = self._contributions(np.arange(len(units)), chosen[units], rivals[units])
        order, ranks = np.lexsort((-moves, units)), ranks_within(units)
        quoted = order[(ranks == 0) | (ranks < QUOTES) & (moves[order] > 0)]
        return patterns.take(quoted).quotes(self.batch.tokens, len(self.units))

    def _evidence(self) -> Floats:
        return self.sums

    def _contributions(self, rows: Ints, chosen: Ints | int, rivals: Ints | int) -> Floats:
        leads: Floats = self.scored.scores[rows, chosen] - self.scored.scores[rows, rivals]
        return leads

    def _finding(self, row: int, contribution: float) -> Finding:
        patterns = self.scored.patterns
        counts, totals = patterns.counts[row], patterns.totals[row]
        return Finding(patterns.ranges(row), contribution, self.scored.source, counts, totals)


class Vote(Sum):
    """A label's probability is its share of the scores; with none, its share of the corpus."""

    def __init__(self, batch: Batch, units: Units, head: Head, scored: ScoredPatterns) -> None:
        self._voted = np.bincount(scored.patterns.units, minlength=len(units))[:, None] > 0
        prior = np.where(self._voted, 0, log_shares(batch.totals))
        super().__init__(batch, units, head, scored, prior)

    def _evidence(self) -> Floats:
        return log_shares(np.where(self._voted, self.sums, 1))

    def _contributions(self, rows: Ints, chosen: Ints | int, rivals: Ints | int) -> Floats:
        """The log-odds, shared out in proportion to what each pattern adds to the lead."""
        units = self.scored.patterns.units[rows]
        lead = self.sums[units, chosen] - self.sums[units, rivals]
        log_odds = self.log_odds[units, chosen] - self.log_odds[units, rivals]
        rate: Floats = np.divide(log_odds, lead, out=np.zeros(len(rows)), where=lead != 0)
        return rate * super()._contributions(rows, chosen, rivals)
