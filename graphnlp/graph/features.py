"""What counts towards a unit's score: each distinct node that it matches, once."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.walking import Kind, Walk
from graphnlp.text.tokens import (
    AS_BLAME,
    AS_PRAISE,
    CONCEDED,
    DISTANT,
    MUTED,
    NEGATOR,
    NUMBER,
    REVERSED,
    ROLE_COUNT,
    ROLE_SHIFT,
    SPENT,
    Tokens,
)
from graphnlp.text.units import Units


class Scaling(NamedTuple):
    """A match is worth `size / words ** power`, by the unit's number of distinct known words."""

    size: float
    power: float
    roles: int
    """Those of its tokens that multiply it further."""
    kinds: tuple[Kind, ...]
    """Other matches are worth nothing."""


MULTIPLIERS = {CONCEDED: 0.6, REVERSED: -0.7, SPENT: 0.2, DISTANT: 0.2, MUTED: 0.0, NUMBER: 0.0}
_EVERY_ROLE = sum(MULTIPLIERS)
_TOPIC_KINDS = Kind.WORD, Kind.FORM, Kind.PAIR, Kind.QUESTION_WORD, Kind.FEATURE


def scaling_for(kind: str, *, grammar: bool) -> Scaling:
    """`kind` is a head's. One mention raises a topic, whatever else is said."""
    if kind in ("topic", "flag"):
        return Scaling(0.6, 0.3, 0, _TOPIC_KINDS)
    return Scaling(1.0, 0.5, _EVERY_ROLE if grammar else CONCEDED, tuple(Kind))


# How far into a unit the first pattern of each kind can end, and how many tokens it holds.
_EARLIEST = dict.fromkeys(Kind, 1) | {Kind.TRIPLE: 2, Kind.QUESTION_WORD: 0, Kind.FEATURE: 0}
_LENGTHS = dict.fromkeys(Kind, 2) | {Kind.TRIPLE: 3, Kind.FEATURE: 0}
_LENGTHS |= dict.fromkeys([Kind.WORD, Kind.FORM, Kind.QUESTION_WORD], 1)

# By a pattern's roles: its multiplier; and a bit, so that a node counts once in each of its senses.
_ROLES = np.arange(1 << ROLE_COUNT) << ROLE_SHIFT
_FACTORS = np.prod([np.where(_ROLES & role, m, 1) for role, m in MULTIPLIERS.items()], axis=0)
_SENSES = np.select([_FACTORS == 0, _FACTORS < 0, _FACTORS < 0.5], [0, 2, 4], 1).astype(np.uint8)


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
    roles = scaling.roles & ~CONCEDED if units.scope in ("phrase", "part") else scaling.roles
    first, stop = int(units.starts.min(initial=len(tokens))), int(units.stops.max(initial=0))
    codes = np.zeros((4, len(tokens)), np.uint8)
    _code_roles(tokens.flags, first, stop if roles else first, roles, codes)
    _distinct(
        walk.weighted,
        np.array(earliest),
        np.array([_LENGTHS[kind] for kind in walk.kinds]),
        codes,
        _FACTORS,
        _SENSES,
        scaling.size,
        scaling.power,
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
def _code_roles(flags: Ints, first: int, stop: int, roles: int, codes: Ints) -> None:
    """The roles of the pattern of each length that ends at each token.

    A longer pattern is never reversed. Its own weight stands if it starts with the negator, as
    "not good" does, and is otherwise spent.
    """
    for i in range(first, stop):
        last = held = flags[i] & roles
        stood_in = flags[i] & (AS_PRAISE | AS_BLAME) if roles & SPENT else 0
        codes[1, i] = last >> ROLE_SHIFT
        for length in range(2, 4):
            opening = flags[max(i + 1 - length, 0)]
            held = (held | opening & roles & ~CONCEDED) & ~NUMBER
            stood_in |= opening & (AS_PRAISE | AS_BLAME) if roles & SPENT else 0
            code = held | SPENT if held & REVERSED or stood_in else held
            code = code & ~SPENT if opening & NEGATOR and last & REVERSED else code
            codes[length, i] = (code & ~REVERSED) >> ROLE_SHIFT


@kernel
def _distinct(
    rows: Ints,
    earliest: Ints,
    lengths: Ints,
    codes: Ints,
    factors: Floats,
    senses: Ints,
    size: float,
    power: float,
    starts: Ints,
    stops: Ints,
    seen: Ints,
    nodes: Ints,
    places: Ints,
    values: Floats,
    offsets: Ints,
) -> None:
    """`seen` has the senses of each node, and is left clear."""
    count = 0
    for unit in range(len(starts)):
        scale = 1.0
        for row in range(len(earliest)):
            length = unsigned(lengths[row])
            for i in range(unsigned(starts[unit] + earliest[row]), unsigned(stops[unit])):
                prefetch(seen, rows[row, unsigned(min(i + AHEAD, rows.shape[1] - 1))])
                node, code, entry = unsigned(rows[row, i]), codes[length, i], unsigned(count)
                nodes[entry], places[entry], values[entry] = node, i, factors[code]
                count += (senses[code] & ~seen[node] != 0) & (node != 0)
                seen[node] |= senses[code] * (node != 0)
            if row == 0:
                words = 0.0
                for entry in range(unsigned(offsets[unit]), unsigned(count)):
                    words += 1.0 if abs(values[entry]) > 0.5 else abs(values[entry])
                scale = size / max(words, 1.0) ** power
        for entry in range(unsigned(offsets[unit]), unsigned(count)):
            seen[nodes[entry]] = 0
            values[entry] *= scale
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
