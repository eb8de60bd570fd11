"""The default method: add up the fitted weights of the nodes that a comment matches."""

from dataclasses import dataclass

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.credits import evidence_spans, token_credits
from graphnlp.graph.heads import Head
from graphnlp.graph.longest_matches import Spans
from graphnlp.graph.walking import Kind
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.phrases import label_counts, phrase_finding, strongest_quotes
from graphnlp.methods.common.topic_scores import BestOf, WordScores
from graphnlp.methods.method import Finding, Method, Reasons, Scores
from graphnlp.text.grammar_notes import grammar_note
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK, NEGATED, NEGATOR, REVERSED
from graphnlp.text.units import Units

_NARROWER = {
    (Kind.QUESTION_WORD, 1): ("question", "counted in answers to this question"),
    (Kind.QUESTION_PAIR, 2): ("question", "counted in answers to this question"),
    (Kind.FORM, 1): ("form", "counted in this very form"),
}
"""By kind of pattern and length: a source, and a note."""


@dataclass(frozen=True, kw_only=True)
class Weighted(Method):
    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        if not (head.biases or head.words or head.is_taught):
            return _Weighing(batch, units, head)
        parts: list[Scores] = [_Weighing(batch, units, part) for part in head.parts]
        if head.words or not parts:
            parts.append(WordScores(batch, units, head))
        return BestOf(parts, head)


class _Weighing(Scores):
    def __init__(self, batch: Batch, units: Units, head: Head) -> None:
        super().__init__(batch, units, head, head.log_odds(batch.sums(units, head)))
        self._strengths: Floats = np.ones(len(units))
        self._shares: Floats = np.zeros(len(head.classes))
        if head.kind == "label" and batch.graph.header.grammar:
            # Thin evidence moves the odds only part of the way from the labels' shares.
            self._strengths, self._shares = batch.substance(units).strength, np.log1p(batch.totals)
            thin = np.flatnonzero(self._strengths < 1)
            lead = self.log_odds[thin] - self._shares
            self.log_odds[thin] = self._shares + self._strengths[thin, None] * lead

    def ranking(self, log_odds: Floats) -> Floats:
        return self.head.ranking(log_odds)

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        spans, sums = self._spans(slice(unit, unit + 1), np.array([chosen]), np.array([rival]))
        order = np.argsort(-spans.ranks, stable=True)
        columns = (column[order].tolist() for column in (spans.firsts, spans.lasts, sums))
        log_odds = self.log_odds[unit, chosen] - self.log_odds[unit, rival]
        sides = self._sides(np.array([chosen]), np.array([rival]))[0]
        findings = [self._borne_out(each, sides) for each in map(self._finding, *columns)]
        return Reasons(findings, float(log_odds - sums.sum()))

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        spans, _ = self._spans(slice(0, len(self.units)), chosen, rivals)
        return strongest_quotes(self.batch.tokens, spans)

    def _spans(self, part: slice, chosen: Ints, rivals: Ints) -> tuple[Spans, Floats]:
        batch, head, units = self.batch, self.head, self.units.take(part)
        features, places = batch.features(self.units, head)
        by_class = np.array(head.slopes).T
        slopes = (by_class[chosen] - by_class[rivals]) * self._strengths[part, None]
        credits = token_credits(
            features.part(part), places, units, batch.matches.weights, head.columns, slopes
        )
        sides = self._sides(chosen, rivals)
        return evidence_spans(batch.matches, batch.tokens, units, credits, sides)

    def _sides(self, chosen: Ints, rivals: Ints) -> Floats:
        """A unit's row, times a pattern's counts, is above 0 if they favour its chosen label."""
        if self.head.kind != "label":
            return np.zeros((len(chosen), 0))
        per_comment = np.diag(1 / np.maximum(self.batch.totals, 1))
        return np.asarray(per_comment[chosen] - per_comment[rivals])

    def _borne_out(self, finding: Finding, sides: Floats) -> Finding:
        """Where a word's credit is owed to its question or its form, that pattern's counts."""
        ((first, last),), walk = finding.ranges, self.batch.matches.walk
        if (
            finding.counts is None
            or not len(sides)
            or finding.counts @ sides * finding.contribution >= 0
        ):
            return finding
        for (kind, length), (source, note) in _NARROWER.items():
            if length == last + 1 - first and kind in walk.kinds:
                counts = label_counts(self.batch, walk.weighted[walk.kinds.index(kind), last])
                if counts @ sides * finding.contribution > 0:
                    return finding._replace(source=source, counts=counts, note=finding.note or note)
        return finding

    def _finding(self, first: int, last: int, credit: float) -> Finding:
        phrases, tokens = self.batch.matches.walk.phrases, self.batch.tokens
        while (
            tokens.starts[first - 1] == tokens.starts[first] and not tokens.flags[first - 1] & MARK
        ):
            first -= 1  # "didn't" is quoted whole, so it is counted whole
        while tokens.ends[last + 1] == tokens.ends[last] and not tokens.flags[last + 1] & MARK:
            last += 1
        note = grammar_note(tokens, first, last) if self.head.kind in ("label", "rating") else ""
        if last - first < len(phrases) and phrases[last - first][last]:
            return phrase_finding(self.batch, first, last, credit)._replace(note=note)
        # No comment holds all that grammar has joined. The path leads to its word of opinion.
        flags = tokens.flags[first : last + 1]
        word = first + int(
            np.argmax(
                2 * (flags & REVERSED != 0)
                + tokens.is_content[first : last + 1] * (flags & NEGATED != 0)
            )
        )
        source = "negation" if (flags & NEGATOR).any() else "grammar"
        path = phrase_finding(self.batch, word, word, credit).path
        return Finding([(first, last)], credit, source, path=path, note=note)
