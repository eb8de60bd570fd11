"""Scoring a topic that has a user's words, or that several topics were merged into."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import Finding, Reasons, Scores
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units

_GIVEN, _RELATED, _ABSENT = 2.2, 1.1, -4.6
"""Log-odds with one of the user's words, a related one, or neither: 90%, 75% and 1%."""


class WordScores(Scores):
    """Any of the topic's words raises it."""

    def __init__(self, batch: Batch, units: Units, head: Head) -> None:
        phrases = PhraseSet(batch.reader.phrases([*head.related, *head.words]))
        numbers, starts, stops = phrases.find(batch.tokens.words)
        owners = np.searchsorted(units.starts, starts) - 1
        excluded = batch.reader.read(Texts.of(head.excluded)).forms
        inside = stops <= units.stops[owners]
        inside &= (stops - starts > 1) | ~np.isin(batch.tokens.forms[starts], excluded)
        self._owners, self._ranges = owners[inside], np.c_[starts, stops - 1][inside]
        self._strengths = np.where(numbers[inside] < len(head.related), _RELATED, _GIVEN)
        log_odds = np.tile([_ABSENT, 0], (len(units), 1))
        np.maximum.at(log_odds[:, 0], self._owners, self._strengths)
        super().__init__(batch, units, head, log_odds)
        self.judged = np.unique(self._owners)

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        """The strongest word decides, and the others add nothing to it."""
        first, stop = np.searchsorted(self._owners, [unit, unit + 1])
        order = first + np.argsort(-self._strengths[first:stop], stable=True)
        sign, lift = rival - chosen, float(self.log_odds[unit, 0]) - _ABSENT
        findings = [
            Finding([(start, last)], 0.0 if number else sign * lift, "keyword")
            for number, (start, last) in enumerate(self._ranges[order].tolist())
        ]
        return Reasons(findings, sign * _ABSENT)

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        found = {u: self.quote(u, chosen[u], rivals[u]) for u in self.judged.tolist()}
        return Texts.of([""] * len(self.units)).replacing(found)


class BestOf(Scores):
    """For each unit, whichever of a topic's parts most favours it."""

    def __init__(self, parts: list[Scores], head: Head) -> None:
        leads = np.array([part.log_odds[:, 0] - part.log_odds[:, 1] for part in parts])
        log_odds = np.c_[leads.max(axis=0), np.zeros(leads.shape[1])]
        super().__init__(parts[0].batch, parts[0].units, head, log_odds)
        self._parts, self._best = parts, leads.argmax(axis=0)
        self.judged = np.concatenate([part.judged for part in parts])

    def ranking(self, log_odds: Floats) -> Floats:
        return self.head.ranking(log_odds)

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        return self._parts[int(self._best[unit])].reasons(unit, chosen, rival)

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        first, *others = (part.quotes(chosen, rivals) for part in self._parts)
        units = np.flatnonzero(self._best).tolist()
        return first.replacing({unit: others[self._best[unit] - 1][unit] for unit in units})
