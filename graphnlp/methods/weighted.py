"""The default method: add up the fitted weights of the nodes that a comment matches."""

from dataclasses import dataclass

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import Head
from graphnlp.graph.longest_matches import LongestMatches, longest_matches, token_credits
from graphnlp.graph.walking import Kind
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.phrases import label_counts, phrase_finding, strongest_quotes
from graphnlp.methods.method import Finding, Method, Reasons, Scores
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import NEGATED
from graphnlp.text.units import Units


@dataclass(frozen=True, kw_only=True)
class Weighted(Method):
    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        return _Weighing(batch, units, head, head.log_odds(batch.sums(units, head)))


class _Weighing(Scores):
    def ranking(self, log_odds: Floats) -> Floats:
        return self.head.ranking(log_odds)

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        only = slice(unit, unit + 1)
        credits, framing, matches = self._credited(only, np.array([chosen]), np.array([rival]))
        bounds = zip(*(column.tolist() for column in matches[:3]), strict=True)
        findings = [self._finding(first, last, credit, credits) for first, last, credit in bounds]
        findings.sort(key=lambda finding: -finding.contribution)
        unclaimed = 0 if findings else credits.sum()
        prior = self.head.bias[chosen] - self.head.bias[rival] + framing[0] + unclaimed
        return Reasons(findings, float(prior))

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        *_, matches = self._credited(slice(0, len(self.units)), chosen, rivals)
        return strongest_quotes(self.batch.tokens, matches)

    def _credited(
        self, part: slice, chosen: Ints, rivals: Ints
    ) -> tuple[Floats, Floats, LongestMatches]:
        (walk, weights, _), units = self.batch.matches, self.units.take(part)
        features, places = self.batch.features(self.units, self.head)
        features = features._replace(offsets=features.offsets[part.start : part.stop + 1])
        by_class = np.array(self.head.slopes).T
        slopes = by_class[chosen] - by_class[rivals]
        credits, framing = token_credits(
            features, places, units, weights, self.head.columns, slopes
        )
        return credits, framing, longest_matches(walk, self.batch.tokens, units, credits)

    def _finding(self, first: int, last: int, credit: float, credits: Floats) -> Finding:
        walk, flags = self.batch.matches.walk, self.batch.tokens.flags
        if last - first < len(walk.phrases) and walk.phrases[last - first][last]:
            return phrase_finding(self.batch, first, last, credit)
        # The match reaches back to a negator. Its counts are those of its weightiest negated word.
        negated = [token for token in range(first, last + 1) if flags[token] & NEGATED]
        weightiest = max(negated, key=lambda token: abs(credits[token]))
        counts = label_counts(self.batch, walk.weighted[Kind.WORD, weightiest])
        if not counts.any():
            return Finding([(first, last)], credit, "lexicon")
        path = [((weightiest, weightiest), counts)]
        return Finding([(first, last)], credit, "negation", counts, path=path)
