"""Running a protocol's trials, and scoring them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from graphnlp._plumbing.progress import Progress
from graphnlp.errors import InputError
from graphnlp.evaluation.dataset import Dataset
from graphnlp.evaluation.learning_curve import Point, learning_curve
from graphnlp.evaluation.predictions import BASELINE, Outcomes
from graphnlp.evaluation.protocols import READ_ONLY_OVERLAP, Policies, Protocol, against_graph
from graphnlp.evaluation.results import Evaluation
from graphnlp.evaluation.scores import aspect_scores, method_scores, topic_scores
from graphnlp.graph.snapshot import Snapshot
from graphnlp.tables.values import index_of

_EXPORTED = "An exported graph keeps no comments, so the test rows were not checked for repeats."


@dataclass(frozen=True)
class Comparison:
    policies: Policies
    recall: float | None
    with_curve: bool
    seed: int
    progress: Progress

    def __post_init__(self) -> None:
        if self.recall is not None and not 0 < self.recall <= 1:
            raise InputError("--recall is a share above 0 and up to 1, such as 0.95.")

    def against_graph(self, graph: Snapshot, tested: Dataset) -> Evaluation:
        if graph.header.exported:
            return self._against_export(graph, tested)
        protocol = against_graph(graph, tested, self.policies)
        if self.with_curve:
            protocol = replace(protocol, split=(Dataset.stored_in(graph), tested))
        return self.run(protocol)

    def run(self, protocol: Protocol) -> Evaluation:
        outcomes = Outcomes(protocol.tested.comments, self.policies, protocol.labels)
        labelled = bool(protocol.labels) and outcomes.truth.max() >= 0
        positive = self._positive(outcomes, protocol) if labelled else None
        warnings = _unknown_labels(outcomes, protocol.labels) if labelled else []
        outcomes.run(protocol.trials, self.progress)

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
            warnings=warnings + _repeated(repeats, len(protocol.tested)),
            positive=None if positive is None else outcomes.labels[positive],
            baseline=scores.pop(BASELINE, None),
            methods=scores,
            topics=topics,
            ratings=ratings,
            learning_curve=self._curve(protocol) if labelled else [],
            row_counts=protocol.tested.row_counts,
            outcomes=outcomes,
        )

    def _against_export(self, graph: Snapshot, tested: Dataset) -> Evaluation:
        able = {name: p for name, p in self.policies.items() if name not in READ_ONLY_OVERLAP}
        if not able:
            graph.require_comments("This method")
        found = replace(self, policies=able).run(against_graph(graph, tested, able))
        warnings = [*found.warnings, _EXPORTED]
        if unable := [name for name in self.policies if name not in able]:
            warnings.append(f"These methods need comments, and were left out: {', '.join(unable)}.")
        return replace(found, warnings=warnings)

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


def _repeated(repeats: int, tested: int) -> list[str]:
    if not repeats:
        return []
    return [
        f"{repeats:,} of {tested:,} test comments repeat a training comment word for word, "
        "so the scores may be higher than on new comments."
    ]
