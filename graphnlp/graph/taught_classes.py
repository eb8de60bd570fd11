"""Labels and topics that only lessons have. They come and go with those lessons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp.graph.header import Header
from graphnlp.graph.heads import Head, empty_topic
from graphnlp.graph.lesson import Lesson
from graphnlp.tables.values import value_key

_UNLIKELY = 8.0
"""How far a taught label's log-odds lie below the mean of the others', until a lesson applies."""


def header_for(header: Header, lessons: Sequence[Lesson]) -> Header:
    """With the labels and topics that these lessons bring, in place of those that others did."""
    own = header.labels[: len(header.labels) - len(header.taught_labels)]
    labels = _besides(own, (each.label for each in lessons if each.label)) if own else []
    heads = [
        _with_labels(head, len(own), labels) if head.kind == "label" else head
        for head in header.heads
        if not head.is_taught
    ]
    topics = _besides(
        [head.name for head in heads if head.kind == "topic"],
        (topic for each in lessons for topic in each.topics or ()),
    )
    return replace(
        header,
        totals={label: header.totals[label] for label in own} | dict.fromkeys(labels, 0),
        taught_labels=labels,
        heads=[*heads, *map(empty_topic, topics)],
    )


def label_sections(counts: Ints, labels: Ints, old: Header, new: Header) -> dict[str, Array]:
    """A graph's counts and its comments' labels, in which "no label" comes after every label."""
    own, added = len(new.labels) - len(new.taught_labels), len(new.taught_labels)
    return {
        "counts": np.hstack([np.pad(counts[:, :own], ((0, 0), (0, added))), counts[:, -1:]]),
        "comment_labels": np.where(labels == len(old.labels), len(new.labels), labels),
    }


def _besides(known: list[str], names: Iterable[str]) -> list[str]:
    new = {value_key(name): name for name in sorted(set(names))}
    return [name for key, name in new.items() if key not in map(value_key, known)]


def _with_labels(head: Head, own: int, taught: list[str]) -> Head:
    def widened(row: list[float], less: float = 0) -> list[float]:
        return row and row[:own] + [sum(row[:own]) / own - less] * len(taught)

    return replace(
        head,
        classes=head.classes[:own] + taught,
        slopes=list(map(widened, head.slopes)),
        bias=widened(head.bias, _UNLIKELY),
        lean=widened(head.lean),
    )
