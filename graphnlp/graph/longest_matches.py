"""A unit's longest matches, and what each of them contributes to its score."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.features import Features
from graphnlp.graph.walking import Walk
from graphnlp.text.tokens import MARK, NEGATED, NEGATOR, Tokens
from graphnlp.text.units import Units


class LongestMatches(NamedTuple):
    """Unit i has the matches from `offsets[i]` up to `offsets[i + 1]`, in reading order."""

    firsts: Ints
    lasts: Ints
    """A match's last token, not the one after."""
    credits: Floats
    offsets: Ints

    def of_unit(self, unit: int) -> range:
        return range(self.offsets[unit], self.offsets[unit + 1])


def token_credits(
    features: Features,
    places: Ints,
    units: Units,
    weights: Floats,
    columns: list[int],
    slopes: Floats,
) -> tuple[Floats, Floats]:
    """Share out each unit's score, which is its sums in `columns` times its row of `slopes`.

    A pattern is credited to its last token. What falls on the token that frames a unit (the
    question, the features) says nothing about its words, and is returned apart, by unit.
    """
    by_token, framing = np.zeros(units.stops.max(initial=0)), np.zeros(len(units))
    _credit(*features, places, units.starts, weights, np.array(columns), slopes, by_token, framing)
    return by_token, framing


def longest_matches(
    walk: Walk, tokens: Tokens, units: Units, credits: Floats | None = None
) -> LongestMatches:
    """The phrases that no longer match holds.

    Given each token's credit, the first match to hold a token gets it, and a match in the scope of
    a negator reaches back to it.
    """
    lengths = np.zeros(len(tokens), np.uint8)
    for nodes in walk.phrases:
        lengths += nodes != 0
    negated = 0 if credits is None else NEGATED
    credits = np.zeros(len(tokens)) if credits is None else credits
    firsts, lasts = np.empty((2, len(tokens)), np.int64)
    sums, offsets = np.zeros(len(tokens)), np.zeros(len(units) + 1, np.int64)
    bounds = units.starts, units.stops
    _group(lengths, tokens.flags, negated, credits, *bounds, firsts, lasts, sums, offsets)
    count = offsets[-1]
    return LongestMatches(firsts[:count], lasts[:count], sums[:count], offsets)


@kernel
def _credit(
    nodes: Ints,
    values: Floats,
    offsets: Ints,
    places: Ints,
    starts: Ints,
    weights: Floats,
    columns: Ints,
    slopes: Floats,
    by_token: Floats,
    framing: Floats,
) -> None:
    for unit in range(len(starts)):
        before = by_token[starts[unit]]  # the previous unit may end on this token
        by_token[starts[unit]] = 0.0
        for output in range(len(columns)):
            column, slope = columns[output], slopes[unit, output]
            for entry in range(offsets[unit], offsets[unit + 1] if slope else 0):
                by_token[places[entry]] += slope * values[entry] * weights[nodes[entry], column]
        framing[unit], by_token[starts[unit]] = by_token[starts[unit]], before


@kernel
def _group(
    lengths: Ints,
    flags: Ints,
    negated: int,
    credits: Floats,
    starts: Ints,
    stops: Ints,
    firsts: Ints,
    lasts: Ints,
    sums: Floats,
    offsets: Ints,
) -> None:
    count = 0
    for unit in range(len(starts)):
        clause = negator = starts[unit] + 1
        current, unclaimed = -1, 0.0
        for i in range(starts[unit] + 1, stops[unit]):
            if flags[i] & MARK:
                clause = i + 1
            elif lengths[i]:
                first = max(i + 1 - lengths[i], clause)
                first = min(first, negator) if flags[i] & negated else first
                count += first > current
                current = max(first, current)
                firsts[count - 1], lasts[count - 1] = current, i
            if flags[i] & NEGATOR:
                negator = i
            unclaimed += credits[i]
            if current >= 0:
                sums[count - 1] += unclaimed
                unclaimed = 0.0
        offsets[unit + 1] = count
