"""The three ways to keep a comment, and its copies, out of the graph that judges it."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.errors import InputError
from graphnlp.evaluation.dataset import Dataset
from graphnlp.evaluation.left_out import LeftOut
from graphnlp.evaluation.splits import draw_targets, grouped_folds, stratified_folds
from graphnlp.graph.snapshot import Snapshot
from graphnlp.tables.arrow import from_numpy, from_strings, to_numpy, whole
from graphnlp.tables.identity import comparable
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.policy import Policy

Policies = Mapping[str, Policy]
"""By the method's name."""


class Trial(NamedTuple):
    """A graph, the test comments that it has not seen, and the methods to try on them."""

    classifier: Classifier
    rows: Ints
    policies: Policies


@dataclass(frozen=True, kw_only=True)
class Protocol:
    name: str
    tested: Dataset
    trials: Iterator[Trial]
    """Each graph is built when its turn comes."""
    repeats: Bools
    """Which test comments have the same text as one that their graph learnt from."""
    labels: list[str]
    """All that the graphs can have learnt."""
    followed: str
    """The label that thresholds and plots are for, unless another is named."""
    split: tuple[Dataset, Dataset] | None = None
    """Some comments to learn from, and others to test, for a learning curve."""


def against_graph(graph: Snapshot, tested: Dataset, policies: Policies) -> Protocol:
    stored = [] if graph.header.exported else graph.comments(np.arange(graph.header.comments))
    learnt = from_strings([*(each.text for each in stored), *(each.text for each in graph.lessons)])
    repeats = pc.is_in(comparable(whole(tested.comments["text"])), comparable(learnt))
    trial = Trial(Classifier(graph), np.arange(len(tested)), policies)
    return Protocol(
        name="test-file",
        tested=tested,
        trials=iter([trial]),
        repeats=to_numpy(repeats),
        labels=graph.header.labels,
        followed=graph.header.followed,
    )


def in_folds(
    data: Dataset, policies: Policies, *, count: int, group: str | None, seed: int
) -> Protocol:
    rows, tested = data.testable, data.part(data.testable)
    if group is None:
        folds = stratified_folds(tested.comments, count, seed)
    else:
        folds = grouped_folds(tested.groups(group), count, seed)
    tests = [np.flatnonzero(folds == fold) for fold in range(count)]
    return Protocol(
        name="folds",
        tested=tested,
        trials=(Trial(Classifier(data.without(rows[t]).graph()), t, policies) for t in tests),
        repeats=np.zeros(len(tested), np.bool_),
        labels=data.labels,
        followed=data.followed,
        split=(data.without(rows[tests[0]]), tested.part(tests[0])),
    )


def leaving_one_out(
    data: Dataset, policies: Policies, *, count: int, seed: int, balanced: bool
) -> Protocol:
    """Weights cannot forget a comment, so methods that walk get one graph without any target."""
    rows = data.testable
    targets = rows[draw_targets(data.part(rows).comments, count, seed, balanced=balanced)]
    counting = {name: p for name, p in policies.items() if p.method.counts_in == "comments"}
    walking = {name: policy for name, policy in policies.items() if name not in counting}
    if walking and count > len(data) / 2:
        raise InputError(
            f"{next(iter(walking))} is trained once, without any target, and {count:,} targets "
            "would leave it under half of the comments. Draw fewer, or use --folds."
        )

    def trials() -> Iterator[Trial]:
        if walking:
            yield Trial(Classifier(data.without(targets).graph()), np.arange(count), walking)
        if counting:
            for row, classifier in enumerate(_each_left_out(data, targets)):
                yield Trial(classifier, np.array([row]), counting)

    return Protocol(
        name="leave-one-out",
        tested=data.part(targets),
        trials=trials(),
        repeats=np.zeros(count, np.bool_),
        labels=data.labels,
        followed=data.followed,
        split=(data.without(targets), data.part(targets)) if count < len(data) else None,
    )


def _each_left_out(data: Dataset, targets: Ints) -> Iterator[Classifier]:
    rows = from_numpy(np.arange(len(data))).cast(pa.string())
    numbered = data.comments.drop_columns("id").append_column("id", rows)
    graph = replace(data, comments=numbered).unfitted_graph
    ids = graph.comment_columns["id"].to_arrow().cast(pa.string())
    with_all = Classifier(graph)
    with_all.blank([""])  # makes the reader, which its copies then share
    for target in targets:
        copies = rows.filter(from_numpy(data.copies == data.copies[target]))
        numbers = to_numpy(pc.index_in(copies, ids).drop_null())
        if not len(numbers):  # a placeholder is in no graph
            yield with_all
            continue
        classifier = copy(with_all)
        classifier.graph = LeftOut(graph, numbers)
        if all(classifier.graph.header.totals.values()):
            yield classifier
        else:  # a label goes with it, which only a build can bring about
            yield Classifier(data.without(np.array([target])).graph())
