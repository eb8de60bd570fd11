"""Running a protocol's trials, and scoring them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from graphnlp._plumbing.progress import Progress
from graphnlp.errors import GraphNLPError, InputError
from graphnlp.evaluation.dataset import Dataset
from graphnlp.evaluation.learning_curve import Point, learning_curve
from graphnlp.evaluation.pasted import Questionnaire, Reply
from graphnlp.evaluation.predictions import BASELINE, Outcomes
from graphnlp.evaluation.protocols import Policies, Protocol, against_graph
from graphnlp.evaluation.results import Evaluation
from graphnlp.evaluation.scores import aspect_scores, method_scores, topic_scores
from graphnlp.graph.snapshot import Snapshot
from graphnlp.tables.values import index_of

_EXPORTED = "An exported graph keeps no comments, so the test rows were not checked for repeats."
_MOST_EXPLAINED = 500


@dataclass(frozen=True, kw_only=True)
class Comparison:
    policies: Policies
    recall: float | None
    with_curve: bool
    with_working: bool
    replies: Sequence[Reply]
    seed: int
    progress: Progress
    warnings: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.recall is not None and not 0 < self.recall <= 1:
            raise InputError("--recall is a share above 0 and up to 1, such as 0.95.")

    def suited_to(self, graph: Snapshot) -> Self:
        """Without the methods that the graph cannot serve, unless that is all of them."""
        refusals: dict[str, GraphNLPError] = {}
        for name, policy in self.policies.items():
            try:
                policy.method.check(graph)
            except GraphNLPError as refusal:
                refusals[name] = refusal
        able = {name: policy for name, policy in self.policies.items() if name not in refusals}
        if not able:
            raise next(iter(refusals.values()))
        if not refusals:
            return self
        warning = f"These methods need labelled comments, and were left out: {', '.join(refusals)}."
        return replace(self, policies=able, warnings=[*self.warnings, warning])

    def against_graph(self, graph: Snapshot, tested: Dataset) -> Evaluation:
        suited = replace(self, warnings=[_EXPORTED] * graph.header.exported).suited_to(graph)
        protocol = against_graph(graph, tested, suited.policies)
        if self.with_curve and not graph.header.exported:
            protocol = replace(protocol, split=(Dataset.stored_in(graph), tested))
        return suited.run(protocol)

    def run(self, protocol: Protocol) -> Evaluation:
        comments = protocol.tested.comments
        if self.with_working and len(comments) > _MOST_EXPLAINED:
            raise InputError(
                f"--working is for up to {_MOST_EXPLAINED} comments, and there are "
                f"{len(comments):,}. Draw some with --leave-one-out 30."
            )
        outcomes = Outcomes(comments, self.policies, protocol.labels, explains=self.with_working)
        labelled = bool(protocol.labels) and outcomes.truth.max() >= 0
        positive = self._positive(outcomes, protocol) if labelled else None
        warnings = _unknown_labels(outcomes, protocol.labels) if labelled else []
        warnings += _undrawn(outcomes) if protocol.name == "leave-one-out" else []
        if self.replies and positive is None:
            raise InputError("--answers scores labels, and these comments have none.")
        pasted = {
            reply.name: reply.read(Questionnaire.of(outcomes, positive or 0))
            for reply in self.replies
        }
        outcomes.run(protocol.trials, self.progress)
        for name, (predictions, doubts) in pasted.items():
            outcomes.add(name, predictions)
            warnings += doubts

        scores = {
            name: method_scores(outcomes, name, recall=self.recall, positive=positive)
            for name in outcomes.methods
            if positive is not None
        }
        topics, ratings = topic_scores(outcomes), aspect_scores(outcomes)
        if not (scores or topics or ratings):
            raise InputError(
                "These comments have nothing that the chosen methods predict. Name their labels "
                "with --label, or use the default method for topics and ratings."
            )
        repeats = int(protocol.repeats.sum())
        return Evaluation(
            protocol=protocol.name,
            comments=len(protocol.tested),
            repeats=repeats,
            warnings=[*warnings, *_repeated(repeats, len(comments)), *self.warnings],
            positive=None if positive is None else outcomes.labels[positive],
            baseline=scores.pop(BASELINE, None),
            methods=scores,
            topics=topics,
            ratings=ratings,
            learning_curve=self._curve(protocol) if labelled else [],
            row_counts=protocol.tested.row_counts,
            outcomes=outcomes,
        )

    def _positive(self, outcomes: Outcomes, protocol: Protocol) -> int:
        names, followed = protocol.labels, protocol.followed
        wanted = next(iter(self.policies.values())).positive or followed
        positive = outcomes.labels.index(names[index_of(wanted, names, "label")])
        if self.recall is not None and positive not in outcomes.truth:
            raise InputError(
                f"No test comment is labelled {outcomes.labels[positive]}, so it has no recall. "
                "Test more comments, or name another label with --positive."
            )
        return positive

    def _curve(self, protocol: Protocol) -> list[Point]:
        if not (self.with_curve and protocol.split):
            return []
        return learning_curve(*protocol.split, self.policies, self.seed, self.progress)


def _unknown_labels(outcomes: Outcomes, learnt: Sequence[str]) -> list[str]:
    unknown = [n for n, name in enumerate(outcomes.labels) if name not in learnt]
    count = sum(int((outcomes.truth == number).sum()) for number in unknown)
    if count == (outcomes.truth >= 0).sum():
        raise InputError(
            f"No test comment has one of the graph's labels ({', '.join(learnt)}). "
            "Check --label, or translate the labels with --label-map."
        )
    warning = f"{count:,} test comments have a label that the graph lacks, and count as wrong."
    return [warning] if count else []


def _undrawn(outcomes: Outcomes) -> list[str]:
    missing = [name for n, name in enumerate(outcomes.labels) if n not in outcomes.truth]
    if not missing or len(outcomes.truth) < len(outcomes.labels):
        return []
    return [f"No target is labelled {' or '.join(missing)}. --balanced draws as many of each."]


def _repeated(repeats: int, tested: int) -> list[str]:
    if not repeats:
        return []
    return [
        f"{repeats:,} of {tested:,} test comments repeat a training comment word for word, "
        "so the scores may be higher than on new comments."
    ]
