"""Dividing comments into those to learn from and those to test. Row order changes nothing."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from graphnlp._plumbing.arrays import Ints
from graphnlp.errors import InputError
from graphnlp.methods.common.patterns import ranks_within
from graphnlp.tables.arrow import distinct, from_numpy, is_blank, to_numpy
from graphnlp.tables.copies import copy_numbers


def shuffled(comments: pa.Table, seed: int) -> Ints:
    """The rows, in an order that follows from their content and the seed."""
    contents = zip(comments["text"].to_pylist(), comments["id"].to_pylist(), strict=True)
    hashes = np.array([_hash("\0".join(content), seed) for content in contents], np.uint64)
    keys = pa.table({"hash": from_numpy(hashes), "question": comments["question"]})
    order = pc.sort_indices(keys, [(name, "ascending") for name in keys.column_names])
    return to_numpy(order).astype(np.int64)


def stratified_folds(comments: pa.Table, count: int, seed: int) -> Ints:
    """Each comment's fold, which its copies share, with every label spread evenly."""
    copies, order = copy_numbers(comments["text"]), shuffled(comments, seed)
    firsts = order[np.sort(np.unique(copies[order], return_index=True)[1])]
    _check_folds(count, len(firsts), "different comments")
    _, labels = distinct(comments["label"].take(from_numpy(firsts)))
    folds = np.empty(len(firsts), np.int64)
    folds[copies[firsts[np.argsort(labels, stable=True)]]] = np.arange(len(firsts)) % count
    return folds[copies]


def grouped_folds(groups: list[str], count: int, seed: int) -> Ints:
    """Each comment's fold. The largest group goes first, and each goes to the emptiest fold."""
    sizes = Counter(groups)
    _check_folds(count, len(sizes), "groups")
    filled, fold_of = [0] * count, {}
    for group in sorted(sizes, key=lambda group: (-sizes[group], _hash(group, seed))):
        fold_of[group] = filled.index(min(filled))
        filled[fold_of[group]] += sizes[group]
    return np.array([fold_of[group] for group in groups])


def draw_targets(comments: pa.Table, count: int, seed: int, *, balanced: bool) -> Ints:
    """Some rows at random, from those with a label if any have one.

    A `balanced` draw takes from each label in turn, for as long as that label has rows.
    """
    order = shuffled(comments, seed)
    labelled = ~is_blank(comments["label"])[order]
    candidates = order[labelled] if labelled.any() else order
    if not 1 <= count <= len(candidates):
        raise InputError(f"Give --leave-one-out a number of targets from 1 to {len(candidates):,}.")
    if not balanced:
        return candidates[:count]
    labels = distinct(comments["label"])[1][candidates]
    by_label, turns = np.argsort(labels, stable=True), np.empty(len(labels), np.int64)
    turns[by_label] = ranks_within(labels[by_label])
    # They stay shuffled, or a chat model could tell their labels from their order.
    drawn = candidates[np.argsort(turns, stable=True)[:count]]
    return drawn[shuffled(comments.take(from_numpy(drawn)), seed + 1)]


def _check_folds(count: int, available: int, what: str) -> None:
    if count < 2:
        raise InputError("Give --folds 2 or more.")
    if count > available:
        raise InputError(f"{count:,} folds need as many {what}, and there are {available:,}.")


def _hash(text: str, seed: int) -> int:
    return xxh3_64_intdigest(f"{seed}:{text}".encode())
