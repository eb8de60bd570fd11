"""Writing out one unit's verdict in full."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import islice, pairwise
from math import isfinite, isnan

import numpy as np

from graphnlp._plumbing.arrays import Ints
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
    """The verdict on the first text."""
    return explain_texts(classifier, inputs, policy)[0]


def explain_texts(classifier: Classifier, inputs: Inputs, policy: Policy) -> list[Verdict]:
    """The verdict on each text, with one on each of its units if the scope is smaller."""
    parts = classifier.verdicts(inputs, policy, evidence=True)
    if policy.scope == "review":
        return explain_each(parts)
    units, bounds = explain_each(parts), np.searchsorted(parts.units.texts, range(len(inputs) + 1))
    wholes = zip(explain_each(parts.at("review")), pairwise(bounds), strict=True)
    return [replace(whole, units=units[first:stop]) for whole, (first, stop) in wholes]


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
        self._totals = verdicts.batch.totals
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
        tokens = self._tokens
        if self._most is not None:
            findings = nlargest(self._most, findings, key=lambda each: abs(each.contribution))
        rows = [
            (counts, self._totals if finding.totals is None else finding.totals)
            for finding in findings
            for counts in (finding.counts, *(counts for _, counts in finding.path))
        ]
        figures, evidence = self._figures(rows), []
        for finding in findings:
            (counts, lr), *path = islice(figures, 1 + len(finding.path))
            theirs = self._base_counts(finding)
            steps = zip(finding.path, path, strict=True)
            evidence.append(
                Evidence(
                    text=finding.quote(tokens),
                    spans=[tokens.span(self._text, *found) for found in finding.ranges],
                    source="base" if theirs and finding.source == "lexicon" else finding.source,
                    counts=counts,
                    lr=lr,
                    contribution=float(finding.contribution),
                    path=[Ancestor(tokens.typed(*found), *own) for (found, _), own in steps],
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

    def _figures(
        self, rows: list[tuple[Ints | None, Ints]]
    ) -> Iterator[tuple[dict[str, int], float | None]]:
        """From any counts and what they are out of: the counts by label, and their ratio."""
        labels, nothing = self._header.labels, np.zeros_like(self._totals)
        table = np.array([(nothing if each is None else each, totals) for each, totals in rows])
        counts, held = table[:, 0], table[:, 0].any(axis=1)
        ratios = np.full(len(rows), None)
        if held.any():
            ratios[held] = likelihood_ratios(counts[held], table[held, 1])[:, self._lr_label]
        for row, ratio in zip(counts.tolist(), ratios.tolist(), strict=True):
            yield dict(zip(labels, row, strict=True)), ratio

    def _substitutions(self, finding: Finding) -> dict[str, str]:
        tokens, forms = self._tokens, self._verdicts.batch.reader.forms
        found = (pair for run in finding.ranges for pair in substitutions(tokens, forms, *run))
        return dict(found)
