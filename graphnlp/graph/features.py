"""What counts towards a unit's score: each distinct node that it matches, once."""

from typing import NamedTuple, Self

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

CODE_BITS = 5
"""A pattern's *code* is its roles, with MUTED standing for NUMBER too."""
CODE_MASK, _NO_VALUE = (1 << CODE_BITS) - 1, MUTED >> ROLE_SHIFT

# By code: its multiplier; and a bit, so that a node counts once in each of its senses.
_ROLES = np.arange(1 << CODE_BITS) << ROLE_SHIFT
FACTORS = np.prod([np.where(_ROLES & role, m, 1) for role, m in MULTIPLIERS.items()], axis=0)
_SENSES = np.select([FACTORS == 0, FACTORS < 0, FACTORS < 0.5], [0, 2, 4], 1).astype(np.uint8)
_WORD_SHARES = np.where(abs(FACTORS) > 0.5, 1, abs(FACTORS))
_SENSE_BITS = 3
_STAMPS = 1 << 16 - _SENSE_BITS


class Features(NamedTuple):
    """Units by nodes, sparse: unit i has the entries from `offsets[i]` up to `offsets[i + 1]`.

    An entry is a node with a code below it. Its value is that code's factor times the unit's scale.
    """

    entries: Ints
    scales: Floats
    offsets: Ints

    def part(self, units: slice) -> Self:
        offsets = self.offsets[units.start : units.stop + 1]
        return type(self)(self.entries, self.scales[units], offsets)

    def without_zeros(self) -> Self:
        kept = np.flatnonzero(self.entries & _NO_VALUE == 0)
        return type(self)(self.entries[kept], self.scales, np.searchsorted(kept, self.offsets))

    def sums(self, weights: Floats, columns: range) -> Floats:
        """The product with this run of columns of the nodes' weights."""
        sums = np.zeros((len(self.scales), len(columns)))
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
    entries, places = np.empty((2, most), np.uint32)
    offsets, word_stops = np.zeros((2, len(units) + 1), np.int64)
    listed = entries, places, offsets, word_stops
    _list_matches(walk.weighted, layout, codes, units.starts, units.stops, *listed)
    entries, places, words = entries[: offsets[-1]], places[: offsets[-1]], np.empty(len(units))
    _mute_repeats(entries, offsets, word_stops, np.zeros(node_count, np.uint16), words)
    return Features(entries, scaling.size / np.maximum(words, 1) ** scaling.power, offsets), places


@kernel
def _code_roles(flags: Ints, roles: int, words: Ints, pairs: Ints, triples: Ints) -> None:
    """The roles of the word, the pair and the triple that end at each token."""
    standing_in = AS_PRAISE | AS_BLAME if roles & SPENT else 0
    for i in range(len(flags)):
        own = flags[i] & roles
        words[i] = (own & ~NUMBER | MUTED * (own & NUMBER != 0)) >> ROLE_SHIFT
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
def _list_matches(
    rows: Ints,
    layout: Ints,
    codes: Ints,
    starts: Ints,
    stops: Ints,
    entries: Ints,
    places: Ints,
    offsets: Ints,
    word_stops: Ints,
) -> None:
    """Each unit's, its words first. `layout` has each kind's row, earliest end and length."""
    count = 0
    for unit in range(len(starts)):
        for kind in range(len(layout)):
            row, length = unsigned(layout[kind, 0]), unsigned(layout[kind, 2])
            for i in range(unsigned(starts[unit] + layout[kind, 1]), unsigned(stops[unit])):
                node, at = rows[row, i], unsigned(count)
                entries[at], places[at] = node << CODE_BITS | codes[length, i], i
                count += node != 0
            if kind == 0:
                word_stops[unit] = count
        offsets[unit + 1] = count


@kernel
def _mute_repeats(
    entries: Ints, offsets: Ints, word_stops: Ints, seen: Ints, words: Floats
) -> None:
    """Mute each unit's repeated entries, and count its `words`.

    `seen` has the stamp of each node's last unit, and below that the node's senses there. It is
    cleared only when the stamps run out.
    """
    for unit in range(len(words)):
        stamp = unit % _STAMPS << _SENSE_BITS
        for node in range(len(seen) if unit and not stamp else 0):
            seen[node] = 0
        for at in range(unsigned(offsets[unit]), unsigned(offsets[unit + 1])):
            prefetch(seen, _node_ahead(entries, at))
            entry = entries[at]
            before = max(seen[unsigned(entry >> CODE_BITS)], stamp)
            after = before | int(_SENSES[unsigned(entry & CODE_MASK)])
            seen[unsigned(entry >> CODE_BITS)] = after
            entries[at] = entry | _NO_VALUE * int(after == before)
        total = 0.0
        for at in range(unsigned(offsets[unit]), unsigned(word_stops[unit])):
            total += _WORD_SHARES[unsigned(entries[at] & CODE_MASK)]
        words[unit] = total


@inline
def _node_ahead(entries: Ints, at: int) -> int:
    return int(entries[unsigned(min(at + AHEAD, len(entries) - 1))] >> CODE_BITS)


@kernel
def _sum(
    entries: Ints, scales: Floats, offsets: Ints, weights: Floats, width: int, sums: Floats
) -> None:
    """`weights` is flat, with `width` of them from one node's to the next's."""
    for unit in range(len(scales)):
        first = 0.0  # the first column is often the only one, and is quicker kept out of memory
        for at in range(unsigned(offsets[unit]), unsigned(offsets[unit + 1])):
            prefetch(weights, _node_ahead(entries, at) * width)
            row = (entries[at] >> CODE_BITS) * width
            factor = FACTORS[unsigned(entries[at] & CODE_MASK)]
            first += factor * weights[unsigned(row)]
            for column in range(1, sums.shape[1]):
                sums[unit, column] += factor * weights[unsigned(row + column)]
        sums[unit, 0] = first
        for column in range(sums.shape[1]):
            sums[unit, column] *= scales[unit]
