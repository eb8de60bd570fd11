"""The longest matching phrase decides, by its likelihood ratio; among equals, the most telling."""

from dataclasses import dataclass

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints, offsets_of
from graphnlp.graph.heads import Head
from graphnlp.graph.longest_matches import Spans, longest_matches
from graphnlp.graph.ratios import likelihood_ratios
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.odds import RatioMethod, log_odds_of, strength_of
from graphnlp.methods.common.phrases import label_counts, phrase_finding, strongest_quotes
from graphnlp.methods.method import Reasons, Scores
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units


@dataclass(frozen=True, kw_only=True)
class LongestPhrase(RatioMethod):
    counts_in = "phrases"
    needs_longest_matches = True

    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        walk = batch.matches.walk
        firsts, lasts, _, offsets = longest_matches(walk, batch.tokens, units)
        counts = label_counts(batch, np.array(walk.phrases)[lasts - firsts, lasts])
        ratios = likelihood_ratios(counts, list(batch.graph.header.totals.values()))

        sizes = np.diff(offsets)
        owners = np.arange(len(units)).repeat(sizes)
        ranked = np.lexsort((-strength_of(ratios), firsts - lasts, owners))
        best = ranked[offsets[:-1][sizes > 0]]
        prior = self.prior(len(head.classes))
        log_odds = np.tile(prior, (len(units), 1))
        log_odds[sizes > 0] += log_odds_of(ratios[best])
        deciding = Spans(
            firsts[best], lasts[best], np.ones(len(best)), offsets_of(np.minimum(sizes, 1))
        )
        return _Deciding(batch, units, head, log_odds, prior, deciding)


class _Deciding(Scores):
    def __init__(
        self,
        batch: Batch,
        units: Units,
        head: Head,
        log_odds: Floats,
        prior: Floats,
        deciding: Spans,
    ) -> None:
        super().__init__(batch, units, head, log_odds)
        self._prior, self._deciding = prior, deciding

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        prior = float(self._prior[chosen] - self._prior[rival])
        moved = float(self.log_odds[unit, chosen] - self.log_odds[unit, rival]) - prior
        firsts, lasts, *_ = self._deciding
        matches = self._deciding.of_unit(unit)
        findings = [phrase_finding(self.batch, firsts[m], lasts[m], moved) for m in matches]
        return Reasons(findings, prior)

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        return strongest_quotes(self.batch.tokens, self._deciding)
