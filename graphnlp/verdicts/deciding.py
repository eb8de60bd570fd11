"""Deciding each unit of a batch: its class under every head, and its status."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np

from graphnlp.arrays import Bools, Floats, Ints
from graphnlp.errors import InputError
from graphnlp.graph.heads import Head, ranked, softmax
from graphnlp.jit import kernel
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import Judgement, Method
from graphnlp.methods.weighted import Weighted
from graphnlp.text.tokens import MARK
from graphnlp.text.units import Extent, Scope, Units
from graphnlp.threads import lazy
from graphnlp.verdicts.overlay import Overlay, Recall, Taught

STATUSES = ("ok", "mixed", "no-comment", "no-evidence", "unusable-reply")
OK, MIXED, NO_COMMENT, NO_EVIDENCE, UNUSABLE_REPLY = range(5)

_SURE_CLAUSE = 0.75
"""A review is mixed if two of its clauses have different labels, each at least this likely."""
_CLAUSE_SHARE, _REVIEW_SHARE = 0.5, 0.25
"""How much of their log-odds go towards the label of a topic that a part of them raises."""


@dataclass(frozen=True, kw_only=True)
class Policy:
    """The user's choices about how to decide."""

    method: Method
    scope: Scope = "review"
    threshold: float | None = None
    """Choose the `positive` label whenever it is at least this likely, and never otherwise."""
    positive: str | None = None
    """By default, the first label in alphabetical order."""

    def __post_init__(self) -> None:
        if self.scope not in get_args(Scope):
            raise InputError(f"The scope must be one of: {', '.join(get_args(Scope))}.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError("The threshold is a probability: give a number from 0 to 1.")


class Decision(NamedTuple):
    judgement: Judgement
    chosen: Ints
    rivals: Ints

    @property
    def probabilities(self) -> Floats:
        return softmax(self.judgement.log_odds)


class Verdicts:
    """Everything here is worked out when it is first asked for."""

    def __init__(self, batch: Batch, overlay: Overlay, policy: Policy, scope: Extent) -> None:
        self.batch, self.header, self.policy = batch, batch.graph.header, policy
        self.units = Units.of(batch.tokens, scope)
        self._overlay = overlay
        self._decisions: dict[tuple[str, str], Decision] = {}

    def at(self, scope: Extent) -> "Verdicts":
        """The verdicts on the same texts, cut up another way."""
        return Verdicts(self.batch, self._overlay, self.policy, scope)

    @lazy
    def label(self) -> Decision | None:
        return next(map(self.decision, self.header.heads_of("label")), None)

    def decision(self, head: Head) -> Decision:
        if (head.kind, head.name) not in self._decisions:
            method = self.policy.method if head.kind == "label" else Weighted()
            judgement = method.judge(self.batch, self.units, head)
            if self._recalled:
                judgement = Taught(judgement, self._overlay.lessons, self._recalled)
            choice = ranked(self._merits(judgement))
            self._decisions[head.kind, head.name] = Decision(judgement, *choice)
        return self._decisions[head.kind, head.name]

    @lazy
    def silences(self) -> Ints:
        """Each unit's status, but for `mixed`, which takes longer to find."""
        tokens, units = self.batch.tokens, self.units
        silences = np.full(len(units), NO_EVIDENCE, np.int8)
        known = self.batch.graph.word_nodes.words
        _find_known(tokens.words, tokens.flags, known, units.starts, units.stops, silences)
        if self.label:
            silences[self.label.judgement.heard] = OK
            silences[self.label.judgement.unusable] = UNUSABLE_REPLY
        silences[list(self._recalled)] = OK
        silences[self.batch.reader.blank(tokens, units)] = NO_COMMENT
        return silences

    @property
    def answered(self) -> Bools:
        return np.equal(self.silences, OK)

    @lazy
    def statuses(self) -> Ints:
        if self.label is None or self.units.scope == "phrase" or not self.policy.method.finds_mixed:
            return self.silences
        clauses, owners = self._clauses, self.units.holding(self._clauses.units)
        assert clauses.label is not None
        sure, labels = np.nonzero(clauses.label.probabilities >= _SURE_CLAUSE)
        heard = clauses.answered[sure]
        owners, labels = owners[sure[heard]], labels[heard]
        statuses = self.silences.copy()
        statuses[owners[1:][(np.diff(owners) == 0) & (np.diff(labels) != 0)]] = MIXED
        return np.where(self.answered, statuses, self.silences)

    def raises(self, topic: Head) -> Bools:
        """Which units are about a topic."""
        return np.asarray((self.decision(topic).chosen == 0) & self.answered)

    def topic_labels(self, topic: Head) -> Ints:
        """Each unit's label for a topic: that of the part which most speaks of it."""
        parts, owners, labels = self._parts
        order = np.lexsort((-parts.decision(topic).judgement.log_odds[:, 0], owners))
        firsts = np.searchsorted(owners, np.arange(len(self.units)))
        return labels[order.take(firsts, mode="clip")]  # a sentence of "And" has no part

    @lazy
    def _clauses(self) -> "Verdicts":
        return self if self.units.scope == "phrase" else self.at("phrase")

    @lazy
    def _parts(self) -> tuple["Verdicts", Ints, Ints]:
        """The verdicts on the clauses' parts; each one's unit; and its label, in its setting."""
        parts, clauses = self.at("part"), self._clauses
        assert parts.label is not None
        assert clauses.label is not None
        assert self.label is not None
        owners = self.units.holding(parts.units)
        log_odds = (
            parts.label.judgement.log_odds
            + _CLAUSE_SHARE * clauses.label.judgement.log_odds[clauses.units.holding(parts.units)]
            + _REVIEW_SHARE * self.label.judgement.log_odds[owners]
        )
        return parts, owners, ranked(log_odds)[0]

    @lazy
    def _recalled(self) -> dict[int, list[Recall]]:
        return self._overlay.recall(self.batch, self.units)

    def _merits(self, judgement: Judgement) -> Floats:
        head, threshold = judgement.head, self.policy.threshold
        if threshold is None or head.kind != "label":
            return judgement.merits(judgement.log_odds)
        positive = head.class_named(self.policy.positive or head.classes[0])
        merits = judgement.log_odds.copy()
        likely = softmax(judgement.log_odds)[:, positive] >= threshold
        merits[:, positive] = np.where(likely, np.inf, -np.inf)
        return merits


@kernel
def _find_known(
    words: Ints, flags: Ints, known: int, starts: Ints, stops: Ints, silences: Ints
) -> None:
    for unit in range(len(starts)):
        for i in range(starts[unit] + 1, stops[unit]):
            if words[i] < known and not flags[i] & MARK:
                silences[unit] = OK
                break
