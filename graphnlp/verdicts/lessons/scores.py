"""Lessons, laid over any method's scores. They change no count and no fitted weight."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.methods.method import BETWEEN_QUOTES, QUOTES, Finding, Reasons, Scores
from graphnlp.text.texts import Texts
from graphnlp.verdicts.lessons.recalling import LessonIndex, Recalled

CERTAINTY = 4.6
"""The log-odds, about 99 to 1, to which a lesson that matches in full brings its class."""


class TaughtScores(Scores):
    """A lesson closes its share of the gap between the log-odds of its class and certainty."""

    def __init__(self, untaught: Scores, index: LessonIndex, recalled: Recalled) -> None:
        super().__init__(untaught.batch, untaught.units, untaught.head, untaught.log_odds.copy())
        self._untaught, self.judged, self.unusable = untaught, untaught.judged, untaught.unusable
        classes = index.classes(self.head)[recalled.lessons]
        bears = classes >= 0
        if self.head.kind == "label":
            corrects = index.column("corrects", lambda lesson: lesson.corrects_label)
            bears &= recalled.exact | (corrects[recalled.lessons] > 0)
        self._recalled, self._classes = recalled.where(bears), classes[bears]
        self._pulls = np.zeros(len(self._classes))
        _pull(
            self._recalled.units, self._classes, self._recalled.shares, self.log_odds, self._pulls
        )

    def ranking(self, log_odds: Floats) -> Floats:
        return self._untaught.ranking(log_odds)

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        reasons = self._untaught.reasons(unit, chosen, rival)
        findings = list(reasons.findings)
        one_each = np.eye(len(self.head.classes), dtype=np.int64)
        for row in self._recalled.rows_of(unit):
            taught, pull = self._classes[row], float(self._pulls[row])
            contribution = pull if taught == chosen else -pull if taught == rival else 0.0
            counts = one_each[taught] if self.head.kind == "label" else None
            finding = Finding(self._recalled.match(row).ranges, contribution, "lesson", counts)
            findings.insert(0 if taught == chosen else len(findings), finding)
        return reasons._replace(findings=findings)

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        """A unit's own, after the words of the lesson that had the last word for its class."""
        untaught, recalled = self._untaught.quotes(chosen, rivals), self._recalled
        rows = np.flatnonzero(self._classes == chosen[recalled.units])
        taught = {}
        for unit, row in dict(
            zip(recalled.units[rows].tolist(), rows.tolist(), strict=True)
        ).items():
            first = Finding(recalled.match(row).ranges, 0, "lesson").quote(self.batch.tokens)
            others = [each for each in untaught[unit].split(BETWEEN_QUOTES) if each not in first]
            taught[unit] = BETWEEN_QUOTES.join([first, *others][:QUOTES])
        return untaught.replacing(taught)


@kernel
def _pull(units: Ints, classes: Ints, shares: Floats, log_odds: Floats, pulls: Floats) -> None:
    for row in range(len(units)):
        unit, taught, rival = units[row], classes[row], -1e300
        for other in range(log_odds.shape[1]):
            rival = rival if other == taught else max(rival, log_odds[unit, other])
        pulls[row] = shares[row] * max(CERTAINTY - log_odds[unit, taught] + rival, 0.0)
        log_odds[unit, taught] += pulls[row]
