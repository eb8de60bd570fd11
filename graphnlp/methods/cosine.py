"""Graphify's rule: rank the labels by the cosine between their phrase vectors and the text's."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.patterns import Patterns, distinct_in
from graphnlp.methods.common.phrases import label_counts, phrase_finding
from graphnlp.methods.common.tallies import ScoredPatterns, Vote
from graphnlp.methods.common.working import Working, counted
from graphnlp.methods.method import Finding, Method, Scores
from graphnlp.text.tokens import MARK
from graphnlp.text.units import Units


@dataclass(frozen=True, kw_only=True)
class Cosine(Method):
    counts_in = "phrases"
    needs_longest_matches = True

    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        phrases, labels = _matched(batch, units), len(head.classes)
        idfs = smoothed_idf(np.arange(1, labels + 1), labels)
        label_norms = np.sqrt(idfs**2 @ batch.graph.hierarchy.squared_counts)
        text_norms = np.sqrt(np.bincount(phrases.units))[phrases.units]
        scale = idfs[np.count_nonzero(phrases.counts, axis=1) - 1] / text_norms
        scores = phrases.counts * scale[:, None] / np.where(label_norms > 0, label_norms, 1)
        return _Cosines(batch, units, head, ScoredPatterns(phrases, scores, _show))


class _Cosines(Vote):
    def _finding(self, row: int, contribution: float) -> Finding:
        ((first, last),) = self.scored.patterns.ranges(row)
        return phrase_finding(self.batch, first, last, contribution)


def smoothed_idf(labels_with_phrase: Ints, labels: int) -> Floats:
    """Without the 1, a phrase that every label has would count for nothing."""
    return np.log((labels + 1) / labels_with_phrase)


def _matched(batch: Batch, units: Units) -> Patterns:
    """Every distinct phrase that each unit matches, long or short."""
    walked, words = np.array(batch.matches.walk.phrases), ~batch.tokens.are(MARK)
    extra, lasts = np.nonzero(walked * words)
    firsts, nodes = lasts - extra, walked[extra, lasts]
    plain = np.flatnonzero(words[firsts] & label_counts(batch, nodes).any(axis=1))
    kept, owners = distinct_in(units, firsts[plain], lasts[plain], nodes[plain])
    kept = plain[kept]
    counts = label_counts(batch, nodes[kept])
    return Patterns.in_a_row(owners, firsts[kept], lasts[kept], counts, batch.totals)


def _show(working: Working) -> tuple[list[dict[str, Any]], str]:
    if not len(working.patterns):
        return working.unmatched()
    rows, cosines = working.strongest(), working.scores.sum(axis=0)
    shown = working.patterns.take(rows)
    idfs = smoothed_idf(np.count_nonzero(shown.counts, axis=1), len(cosines))
    return working.table(shown, {"idf": idfs}), working.paragraph(
        f"It matches {counted(len(working.patterns), 'phrase')}.",
        f"The cosines are {working.by_label(cosines, '.4f')}.",
        working.share(cosines, ".4f"),
        stop_words=True,
    )
