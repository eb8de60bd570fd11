"""Deciding each unit of a batch: its class under every head, and its status."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.heads import Head, ranked, softmax
from graphnlp.graph.lesson import Lesson
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import Scores
from graphnlp.methods.weighted import Weighted
from graphnlp.text.tokens import MARK
from graphnlp.text.units import Extent, Units
from graphnlp.verdicts.flagging import Flagged, Flagger
from graphnlp.verdicts.lessons.recalling import LessonIndex, Recalled
from graphnlp.verdicts.lessons.scores import TaughtScores
from graphnlp.verdicts.policy import Policy

STATUSES = ("ok", "mixed", "no-comment", "no-evidence", "unusable-reply", "other-language")
OK, MIXED, NO_COMMENT, NO_EVIDENCE, UNUSABLE_REPLY, OTHER_LANGUAGE = range(6)

_SURE_CLAUSE = 0.75
"""A review is mixed if two of its clauses have different labels, each at least this likely."""
_CLAUSE_SHARE, _REVIEW_SHARE = 0.5, 0.25
"""How much of their log-odds go towards the label of a topic that a part of them raises."""


class Choice(NamedTuple):
    scores: Scores
    chosen: Ints
    rivals: Ints

    @property
    def probabilities(self) -> Floats:
        return softmax(self.scores.log_odds)


class Verdicts:
    """Everything here is worked out when it is first asked for."""

    def __init__(
        self, batch: Batch, lessons: LessonIndex, flagger: Flagger, policy: Policy, scope: Extent
    ) -> None:
        self.batch, self.header, self.policy = batch, batch.graph.header, policy
        self.units = Units.of(batch.tokens, scope)
        self._lessons, self.flagger = lessons, flagger
        self._choices: dict[tuple[str, str], Choice] = {}

    def at(self, scope: Extent) -> "Verdicts":
        """The verdicts on the same texts, cut up another way."""
        return Verdicts(self.batch, self._lessons, self.flagger, self.policy, scope)

    @cached_property
    def label(self) -> Choice | None:
        return next(map(self.choice, self.header.heads_of("label")), None)

    def choice(self, head: Head) -> Choice:
        if (head.kind, head.name) not in self._choices:
            method = self.policy.method if head.kind == "label" else Weighted()
            scores = method.score(self.batch, self.units, head)
            if self._recalled:
                scores = TaughtScores(scores, self._lessons, self._recalled)
            choice = ranked(self._ranking(scores))
            self._choices[head.kind, head.name] = Choice(scores, *choice)
        return self._choices[head.kind, head.name]

    @cached_property
    def plain_statuses(self) -> Ints:
        """Each unit's status, but for `mixed`, which takes longer to find."""
        tokens, units = self.batch.tokens, self.units
        plain_statuses = np.full(len(units), NO_EVIDENCE, np.int8)
        known = self.batch.graph.word_nodes.words
        _find_known(tokens.words, tokens.flags, known, units.starts, units.stops, plain_statuses)
        if self.header.only_english:
            foreign = self.batch.substance(Units.of(tokens)).other_language
            plain_statuses[foreign[units.texts]] = OTHER_LANGUAGE
        if self.label:
            plain_statuses[self.label.scores.judged] = OK
            plain_statuses[self.label.scores.unusable] = UNUSABLE_REPLY
        for head in self.header.heads:
            if head.words:
                plain_statuses[self.choice(head).scores.judged] = OK
        if recalled := self._recalled:
            answers = self._lessons.column("answers", _answers)[recalled.lessons]
            plain_statuses[recalled.units[answers > 0]] = OK
        plain_statuses[self.batch.reader.blank(tokens, units)] = NO_COMMENT
        return plain_statuses

    @property
    def answered(self) -> Bools:
        return np.equal(self.plain_statuses, OK)

    @cached_property
    def statuses(self) -> Ints:
        if self.label is None or self.units.scope == "phrase" or not self.policy.method.finds_mixed:
            return self.plain_statuses
        clauses, owners = self._clauses, self.units.holding(self._clauses.units)
        assert clauses.label is not None
        sure, labels = np.nonzero(clauses.label.probabilities >= _SURE_CLAUSE)
        judged = clauses.answered[sure]
        owners, labels = owners[sure[judged]], labels[judged]
        statuses = self.plain_statuses.copy()
        statuses[owners[1:][(np.diff(owners) == 0) & (np.diff(labels) != 0)]] = MIXED
        return np.where(self.answered, statuses, self.plain_statuses)

    @cached_property
    def flagged(self) -> Flagged:
        """Whatever a unit's status. At any scope, flags are found in whole comments."""
        whole = self if self.units.scope == "review" else self.at("review")
        raised = self.flagger.raised(self.batch, whole._recalled, self.policy.kinds)
        return Flagged(self.flagger.names, raised, self.batch, self.units)

    def raises(self, topic: Head) -> Bools:
        """Which units are about a topic."""
        return np.asarray((self.choice(topic).chosen == 0) & self.answered)

    def topic_labels(self, topic: Head) -> Ints:
        """Each unit's label for a topic: that of the part which most speaks of it."""
        parts, owners, labels = self._parts
        log_odds = parts.choice(topic).scores.log_odds[:, 0]
        highest = np.full(len(self.units), -np.inf, log_odds.dtype)
        np.maximum.at(highest, owners, log_odds)
        surest = np.flatnonzero(log_odds == highest[owners])
        firsts = np.searchsorted(owners[surest], np.arange(len(self.units)))
        return labels[surest.take(firsts, mode="clip")]  # a sentence of "And" has no part

    @cached_property
    def _clauses(self) -> "Verdicts":
        return self if self.units.scope == "phrase" else self.at("phrase")

    @cached_property
    def _parts(self) -> tuple["Verdicts", Ints, Ints]:
        """The verdicts on the clauses' parts; each one's unit; and its label, in its setting."""
        parts, clauses = self.at("part"), self._clauses
        assert parts.label is not None
        assert clauses.label is not None
        assert self.label is not None
        owners = self.units.holding(parts.units)
        log_odds = (
            parts.label.scores.log_odds
            + _CLAUSE_SHARE * clauses.label.scores.log_odds[clauses.units.holding(parts.units)]
            + _REVIEW_SHARE * self.label.scores.log_odds[owners]
        )
        return parts, owners, ranked(log_odds)[0]

    @cached_property
    def _recalled(self) -> Recalled | None:
        return self._lessons.recall(self.batch, self.units)

    def _ranking(self, scores: Scores) -> Floats:
        head, threshold = scores.head, self.policy.threshold
        if threshold is None or head.kind != "label":
            return scores.ranking(scores.log_odds)
        positive = head.class_named(self.policy.positive or self.header.followed)
        ranking = scores.log_odds.copy()
        likely = softmax(scores.log_odds)[:, positive] >= threshold
        ranking[:, positive] = np.where(likely, np.inf, -np.inf)
        return ranking


def _answers(lesson: Lesson) -> bool:
    return bool(lesson.label or lesson.topics is not None or lesson.ratings)


@kernel
def _find_known(
    words: Ints, flags: Ints, known: int, starts: Ints, stops: Ints, plain_statuses: Ints
) -> None:
    for unit in range(len(starts)):
        for i in range(starts[unit] + 1, stops[unit]):
            if words[i] < known and not flags[i] & MARK:
                plain_statuses[unit] = OK
                break
