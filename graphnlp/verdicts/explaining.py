"""Writing out one unit's verdict in full."""

from dataclasses import replace
from heapq import nlargest
from math import isfinite, isnan

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.flags.names import URGENT
from graphnlp.graph.heads import Head, softmax
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.ratios import likelihood_ratios
from graphnlp.methods.method import Finding
from graphnlp.text.substitutions import substitutions
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import STATUSES, Choice, Verdicts
from graphnlp.verdicts.flagging import Stretch
from graphnlp.verdicts.policy import Policy
from graphnlp.verdicts.verdict import Ancestor, Evidence, Flag, Rating, Span, Topic, Verdict

_MOST_STRETCHES = 5


def explain(classifier: Classifier, inputs: Inputs, policy: Policy) -> Verdict:
    """The verdict on the first text, with one on each of its units if the scope is smaller."""
    parts = classifier.verdicts(inputs, policy, evidence=True)
    if policy.scope == "review":
        return _Explainer(parts, 0).verdict()
    return replace(_Explainer(parts.at("review"), 0).verdict(), units=explain_each(parts))


def explain_each(verdicts: Verdicts, most: int | None = None) -> list[Verdict]:
    """The verdict on each unit of a batch. `most` keeps only the strongest of any evidence."""
    return [_Explainer(verdicts, unit, most).verdict() for unit in range(len(verdicts.units))]


def span_of(verdicts: Verdicts, unit: int) -> Span:
    """A whole review's span covers its text. Another unit's runs from its first word."""
    tokens, units = verdicts.batch.tokens, verdicts.units
    text, own = units.texts[unit], units.tokens_of(unit)
    if units.scope == "review" or own.start == own.stop:
        return 0, len(tokens.texts[text])
    return tokens.span(text, own.start, own.stop - 1)


class _Explainer:
    def __init__(self, verdicts: Verdicts, unit: int, most: int | None = None) -> None:
        self._verdicts, self._unit, self._most = verdicts, unit, most
        self._tokens, self._header = verdicts.batch.tokens, verdicts.header
        self._text = int(verdicts.units.texts[unit])
        labelled = verdicts.label is not None and len(self._header.labels) > 2
        self._lr_label = int(verdicts.label.chosen[unit]) if verdicts.label and labelled else 0

    def verdict(self) -> Verdict:
        verdicts, unit, header = self._verdicts, self._unit, self._header
        start, end = span = span_of(verdicts, unit)
        text, status = self._tokens.texts[self._text][start:end], STATUSES[verdicts.statuses[unit]]
        flags = [self._flag(*each) for each in verdicts.flagged.of(unit).items()]
        verdict = Verdict(status=status, text=text, span=span, flags=flags)
        if not verdicts.answered[unit]:
            return verdict
        raised = [self._topic(h) for h in header.heads_of("topic") if verdicts.raises(h)[unit]]
        topics = sorted(raised, key=lambda topic: -topic.probability)
        ratings = {head.name: self._rating(head) for head in header.heads_of("rating")}
        if verdicts.label is None:
            return replace(verdict, topics=topics, ratings=ratings)

        scores = verdicts.label.scores
        chosen, rival = int(verdicts.label.chosen[unit]), int(verdicts.label.rivals[unit])
        reasons, probabilities = (
            scores.reasons(unit, chosen, rival),
            self._shares(verdicts.label),
        )
        return replace(
            verdict,
            predicted=header.labels[chosen],
            probability=probabilities[header.labels[chosen]],
            probabilities=probabilities,
            evidence=self._evidence(reasons.findings),
            rival=header.labels[rival],
            prior=reasons.prior,
            log_odds=float(scores.log_odds[unit, chosen] - scores.log_odds[unit, rival]),
            lr_label=header.labels[self._lr_label],
            table=list(reasons.table),
            paragraph=reasons.paragraph,
            topics=topics,
            ratings=ratings,
        )

    def _flag(self, name: str, stretches: list[Stretch]) -> Flag:
        texts, evidence = self._tokens.texts, []
        for start, end, margin in stretches[:_MOST_STRETCHES]:
            before, typed = (
                texts.between(texts.offsets[self._text], start),
                texts.between(start, end),
            )
            evidence.append(
                Evidence(
                    text=typed,
                    spans=[(len(before), len(before) + len(typed))],
                    source="lesson" if isnan(margin) else "weights" if isfinite(margin) else "list",
                    counts={},
                    lr=None,
                    contribution=margin if isfinite(margin) else 0.0,
                    path=[],
                    substitutions={},
                )
            )
        return Flag(flag=name, urgent=name in URGENT, evidence=evidence)

    def _topic(self, head: Head) -> Topic:
        choice, labels = self._verdicts.choice(head), self._header.labels
        return Topic(
            topic=head.name,
            probability=self._shares(choice)[head.classes[0]],
            label=labels[self._verdicts.topic_labels(head)[self._unit]] if labels else None,
            evidence=self._evidence(choice.scores.reasons(self._unit, 0, 1).findings),
        )

    def _rating(self, head: Head) -> Rating:
        choice = self._verdicts.choice(head)
        findings = choice.scores.reasons(self._unit, len(head.classes) - 1, 0).findings
        findings.sort(key=lambda finding: (finding.source != "lesson", -abs(finding.contribution)))
        return Rating(
            predicted=int(head.classes[choice.chosen[self._unit]]),
            probabilities=self._shares(choice),
            evidence=self._evidence(findings),
        )

    def _shares(self, choice: Choice) -> dict[str, float]:
        shares = softmax(choice.scores.log_odds[self._unit : self._unit + 1])[0]
        return dict(zip(choice.scores.head.classes, shares.tolist(), strict=True))

    def _evidence(self, findings: list[Finding]) -> list[Evidence]:
        tokens, nothing = self._tokens, np.zeros(len(self._header.labels), np.int64)
        if self._most is not None:
            findings = nlargest(self._most, findings, key=lambda each: abs(each.contribution))
        evidence = []
        for finding in findings:
            counts = nothing if finding.counts is None else finding.counts
            rows = np.array([counts, *(counts for _, counts in finding.path)])
            by_label = [dict(zip(self._header.labels, row, strict=True)) for row in rows.tolist()]
            ratios = self._ratios(rows, finding.totals)
            theirs = self._base_counts(finding)
            steps = zip(finding.path, by_label[1:], ratios[1:], strict=True)
            evidence.append(
                Evidence(
                    text=finding.quote(tokens),
                    spans=[tokens.span(self._text, *found) for found in finding.ranges],
                    source="base" if theirs and finding.source == "lexicon" else finding.source,
                    counts=by_label[0],
                    lr=ratios[0],
                    contribution=float(finding.contribution),
                    path=[Ancestor(tokens.typed(*found), n, lr) for (found, _), n, lr in steps],
                    substitutions=self._substitutions(finding),
                    base_counts=theirs,
                    note=finding.note,
                )
            )
        return evidence

    def _base_counts(self, finding: Finding) -> dict[str, int]:
        if not (self._header.base and finding.source in ("phrase", "lexicon")):
            return {}
        ((first, last),), batch = finding.ranges, self._verdicts.batch
        return batch.graph.hierarchy.base_counts(int(batch.phrase_nodes[last - first][last]))

    def _ratios(self, counts: Ints, totals: Ints | None) -> list[float | None]:
        if not counts.any():
            return [None] * len(counts)
        out_of = list(self._header.totals.values()) if totals is None else totals
        ratios: Floats = likelihood_ratios(counts, out_of)[:, self._lr_label]
        return [
            lr if held else None
            for lr, held in zip(ratios.tolist(), counts.any(axis=1), strict=True)
        ]

    def _substitutions(self, finding: Finding) -> dict[str, str]:
        tokens, forms = self._tokens, self._verdicts.batch.reader.forms
        found = (pair for run in finding.ranges for pair in substitutions(tokens, forms, *run))
        return dict(found)
