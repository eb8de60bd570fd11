"""What counts towards a unit's score: each distinct node that it matches, once."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.walking import Kind, Walk
from graphnlp.text.tokens import CONCEDED, Tokens
from graphnlp.text.units import Units


class Scaling(NamedTuple):
    """A match is worth `size / words ** power`, by the unit's number of distinct known words."""

    size: float
    power: float
    concession: float
    """How much of that it keeps before its sentence's "but"."""
    kinds: tuple[Kind, ...]
    """Other matches are worth nothing."""


_OF_OPINIONS = Scaling(1.0, 0.5, 0.6, tuple(Kind))
_TOPIC_KINDS = Kind.WORD, Kind.FORM, Kind.PAIR, Kind.QUESTION_WORD, Kind.FEATURE
_OF_TOPICS = Scaling(0.6, 0.3, 1.0, _TOPIC_KINDS)
"""A topic is raised by one mention, wherever it comes and however much else is said."""


def scaling_for(kind: str) -> Scaling:
    """`kind` is a head's."""
    return _OF_TOPICS if kind == "topic" else _OF_OPINIONS


# How far into a unit the first pattern of each kind can end.
_EARLIEST = dict.fromkeys(Kind, 1) | {Kind.TRIPLE: 2, Kind.QUESTION_WORD: 0, Kind.FEATURE: 0}


class Features(NamedTuple):
    """Units by nodes, sparse: unit i has the entries from `offsets[i]` up to `offsets[i + 1]`."""

    nodes: Ints
    values: Floats
    offsets: Ints

    def sums(self, weights: Floats, columns: range) -> Floats:
        """The product with this run of columns of the nodes' weights."""
        sums = np.zeros((len(self.offsets) - 1, len(columns)))
        _sum(*self, weights.reshape(-1)[columns.start :], weights.shape[1], sums)
        return sums


def features_of(
    walk: Walk, tokens: Tokens, units: Units, node_count: int, scaling: Scaling
) -> tuple[Features, Ints]:
    """The units' features, and for each entry the token at which its node first matched."""
    most = len(walk.kinds) * int((units.stops - units.starts).sum()) + 1
    nodes, places = np.empty((2, most), np.uint32)
    values, offsets = np.empty(most, np.float32), np.zeros(len(units) + 1, np.int64)
    earliest = [_EARLIEST[kind] if kind in scaling.kinds else len(tokens) for kind in walk.kinds]
    _distinct(
        walk.weighted,
        np.array(earliest),
        tokens.flags,
        scaling.size,
        scaling.power,
        1.0 if units.scope in ("phrase", "part") else scaling.concession,
        units.starts,
        units.stops,
        np.zeros(node_count, np.uint8),
        nodes,
        places,
        values,
        offsets,
    )
    count = offsets[-1]
    return Features(nodes[:count], values[:count], offsets), places[:count]


@kernel
def _distinct(
    rows: Ints,
    earliest: Ints,
    flags: Ints,
    size: float,
    power: float,
    concession: float,
    starts: Ints,
    stops: Ints,
    seen: Ints,
    nodes: Ints,
    places: Ints,
    values: Floats,
    offsets: Ints,
) -> None:
    """`seen` has a flag for each node, and is left clear."""
    count = 0
    for unit in range(len(starts)):
        scale = 1.0
        for row in range(len(earliest)):
            for i in range(unsigned(starts[unit] + earliest[row]), unsigned(stops[unit])):
                prefetch(seen, rows[row, unsigned(min(i + AHEAD, rows.shape[1] - 1))])
                node = unsigned(rows[row, i])
                nodes[unsigned(count)], places[unsigned(count)] = node, i
                count += (seen[node] == 0) & (node != 0)
                seen[node] = 1
            if row == 0:
                scale = size / max(count - offsets[unit], 1) ** power
        for entry in range(unsigned(offsets[unit]), unsigned(count)):
            seen[nodes[entry]] = 0
            values[entry] = scale * concession if flags[places[entry]] & CONCEDED else scale
        offsets[unit + 1] = count


@kernel
def _sum(
    nodes: Ints, values: Floats, offsets: Ints, weights: Floats, width: int, sums: Floats
) -> None:
    """`weights` is flat, with `width` of them from one node's to the next's."""
    for unit in range(len(offsets) - 1):
        first = 0.0  # the first column is often the only one, and is quicker kept out of memory
        for entry in range(unsigned(offsets[unit]), unsigned(offsets[unit + 1])):
            prefetch(weights, nodes[min(entry + AHEAD, len(nodes) - 1)] * width)
            row, value = nodes[entry] * width, 1.0 * values[entry]
            first += value * weights[unsigned(row)]
            for column in range(1, sums.shape[1]):
                sums[unit, column] += value * weights[unsigned(row + column)]
        sums[unit, 0] = first
