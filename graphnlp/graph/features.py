"""What counts towards a unit's score: each distinct node that it matches, once."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import inline, kernel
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
_NO_VALUE = MUTED >> ROLE_SHIFT
_SENSE_BITS = 3
_STAMPS = 1 << 16 - _SENSE_BITS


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
    """The units' features, and the token at which each entry matched. A repeat's value is 0."""
    counted = [row for row, kind in enumerate(walk.kinds) if kind in scaling.kinds]
    layout = np.array([(r, _EARLIEST[walk.kinds[r]], _LENGTHS[walk.kinds[r]]) for r in counted])
    roles = scaling.roles & ~CONCEDED if units.scope in ("phrase", "part") else scaling.roles
    codes = np.zeros((4, len(tokens)), np.uint8)
    if roles:
        _code_roles(tokens.flags, roles, *codes[1:])

    most = len(counted) * int((units.stops - units.starts).sum()) + 1
    nodes, places = np.empty((2, most), np.uint32)
    values, offsets = np.empty(most, np.float32), np.zeros(len(units) + 1, np.int64)
    _distinct(
        walk.weighted,
        layout,
        codes,
        _FACTORS,
        _SENSES,
        scaling.size,
        scaling.power,
        units.starts,
        units.stops,
        np.zeros(node_count, np.uint16),
        np.empty(most, np.uint8),
        nodes,
        places,
        values,
        offsets,
    )
    count = offsets[-1]
    return Features(nodes[:count], values[:count], offsets), places[:count]


@kernel
def _code_roles(flags: Ints, roles: int, words: Ints, pairs: Ints, triples: Ints) -> None:
    """The roles of the word, the pair and the triple that end at each token."""
    standing_in = AS_PRAISE | AS_BLAME if roles & SPENT else 0
    for i in range(len(flags)):
        words[i] = (flags[i] & roles) >> ROLE_SHIFT
    for i in range(len(flags) - 1):
        pairs[i + 1] = _joint_roles(flags[i], flags[i], flags[i + 1], roles, standing_in)
    for i in range(len(flags) - 2):
        triples[i + 2] = _joint_roles(flags[i], flags[i + 1], flags[i + 2], roles, standing_in)


@inline
def _joint_roles(first: int, middle: int, last: int, roles: int, standing_in: int) -> int:
    """A longer pattern is never reversed.

    Its own weight stands if it starts with the negator, as "not good" does, and is otherwise spent.
    """
    held = (first | middle) & ~CONCEDED | last
    code = held & roles | SPENT * (held & (roles & REVERSED | standing_in) != 0)
    stands = (first & NEGATOR != 0) & (last & roles & REVERSED != 0)
    return (code & ~(REVERSED | NUMBER | SPENT * stands)) >> ROLE_SHIFT


@kernel
def _distinct(
    rows: Ints,
    layout: Ints,
    codes: Ints,
    factors: Floats,
    senses: Ints,
    size: float,
    power: float,
    starts: Ints,
    stops: Ints,
    seen: Ints,
    entry_codes: Ints,
    nodes: Ints,
    places: Ints,
    values: Floats,
    offsets: Ints,
) -> None:
    """`seen` has the last unit to match each node, and below that the senses in which it did."""
    count = word_stop = 0
    for unit in range(len(starts)):
        for kind in range(len(layout)):
            row, length = unsigned(layout[kind, 0]), unsigned(layout[kind, 2])
            for i in range(unsigned(starts[unit] + layout[kind, 1]), unsigned(stops[unit])):
                node, entry = rows[row, i], unsigned(count)
                nodes[entry], places[entry], entry_codes[entry] = node, i, codes[length, i]
                count += node != 0
            word_stop = word_stop if kind else count
        first, offsets[unit + 1] = unsigned(offsets[unit]), count

        stamp = unit % _STAMPS << _SENSE_BITS
        for node in range(len(seen) if unit and not stamp else 0):
            seen[node] = 0
        for entry in range(first, unsigned(count)):
            node, code = unsigned(nodes[entry]), entry_codes[entry]
            before = max(seen[node], stamp)
            seen[node] = after = before | senses[code]
            values[entry] = factors[unsigned(code | _NO_VALUE * (after == before))]

        words = 0.0
        for entry in range(first, unsigned(word_stop)):
            words += max(abs(values[entry]), abs(values[entry]) > 0.5)
        scale = size / max(words, 1.0) ** power
        for entry in range(first, unsigned(count)):
            values[entry] *= scale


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
