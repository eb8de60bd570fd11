"""What a table of comments gives a graph to learn: labels, topics and ratings."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.arrays import Ints
from graphnlp.errors import InputError
from graphnlp.graph.header import Header
from graphnlp.model.fitting import Target, label_target, rating_target, topic_target
from graphnlp.tables.arrow import distinct, to_numpy
from graphnlp.tables.columns import MOST_CLASSES, Columns
from graphnlp.tables.targets import listed_topics
from graphnlp.tables.values import blaming_label, praising_label, value_key

LEAST_TOPIC_COMMENTS = 5
SAMPLE_WEIGHT = "sample_weight"
"""A column that comments may have, of numbers above 0 as text. A blank is 1."""


class TrainingTargets(NamedTuple):
    totals: dict[str, int]
    labels: Ints
    """Each comment's label, or the number of labels where it has none."""
    targets: list[Target]
    rare_topics: dict[str, int]
    shared: dict[str, str]
    """The corpus's name for each of the base's labels that it has a counterpart for."""


def targets_of(comments: pa.Table, columns: Columns, base: Header | None) -> TrainingTargets:
    if not len(comments):
        raise InputError("No comment is left to learn from. Check the --text and --label columns.")
    values, codes = distinct(comments["label"])
    names = _in_order(set(values), "labels", "--label")
    shared = _shared_labels(names, base) if base else {}
    if base and len(shared) == len(names):  # the corpus has no label that the base lacks
        shared = {label: shared.get(label, label) for label in base.labels}
        names = _in_order(set(shared.values()), "labels", "--label")
    labels = np.array([[*names, ""].index(value) for value in values], np.int32)[codes]
    topics, rare = _topics(comments)
    targets = (
        [label_target(names, labels)] * (len(names) > 1) + topics + _ratings(comments, columns)
    )
    if len(names) == 1:
        raise InputError(
            "Every comment has the same label, and training needs at least two. "
            "Add comments with another label, or check the --label column."
        )
    if not (targets or base):
        raise InputError(
            f"There are no labels, and no topic has {LEAST_TOPIC_COMMENTS} comments with it and "
            "some without. Add comments, or check the --label and --topics columns."
        )
    if SAMPLE_WEIGHT in comments.column_names:
        cells, codes = distinct(comments[SAMPLE_WEIGHT])
        given = np.array([float(cell or 1) for cell in cells])[codes]
        targets = [replace(target, sample_weights=given / given.mean()) for target in targets]
    totals = dict(zip(names, np.bincount(labels, minlength=len(names)).tolist(), strict=False))
    return TrainingTargets(totals, labels, targets, rare, shared)


def _shared_labels(names: list[str], base: Header) -> dict[str, str]:
    """Those of the same name; and those of blame and of praise, whatever they are called."""
    keys = {value_key(name): name for name in names}
    shared = {label: keys[value_key(label)] for label in base.labels if value_key(label) in keys}
    for named in blaming_label, praising_label:
        if (theirs := named(base.labels)) and (own := named(names)) and own not in shared.values():
            shared.setdefault(theirs, own)
    return shared


def _topics(comments: pa.Table) -> tuple[list[Target], dict[str, int]]:
    values, codes = distinct(comments["topics"])
    lists = list(map(listed_topics, values))
    sets = [set(topics or ()) for topics in lists]
    known = np.array([topics is not None for topics in lists])[codes]
    targets, rare = [], {}
    for name in _in_order(set().union(*sets), "topics", "--topics"):
        raised = np.array([name in topics for topics in sets])[codes]
        if LEAST_TOPIC_COMMENTS <= raised.sum() < known.sum():
            targets.append(topic_target(name, raised, known))
        else:
            rare[name] = int(raised.sum())
    return targets, rare


def _ratings(comments: pa.Table, columns: Columns) -> list[Target]:
    stars = {name: to_numpy(comments[f"rating:{name}"]) for name in columns.ratings}
    for name, given in stars.items():
        if len(np.unique(given[given > 0])) < 2:
            raise InputError(f"The column '{name}' needs two different ratings. Check --rating.")
    return [rating_target(name, given) for name, given in stars.items()]


def _in_order(names: set[str], what: str, flag: str) -> list[str]:
    if len(names := names - {""}) > MOST_CLASSES:
        raise InputError(
            f"There are {len(names):,} different {what}, over the limit of {MOST_CLASSES}. "
            f"Check that {flag} names the right column."
        )
    return sorted(names, key=lambda name: (name.casefold(), name))
