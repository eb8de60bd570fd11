"""Sharing a unit's score out among its words, and cutting those into pieces of evidence."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import inline, kernel
from graphnlp.graph.features import CODE_BITS, CODE_MASK, FACTORS, Features
from graphnlp.graph.longest_matches import Spans
from graphnlp.graph.walking import Matches
from graphnlp.text.tokens import (
    AND,
    AS_BLAME,
    AS_PRAISE,
    ENDS_CLAUSE,
    IN_MARKER,
    MARK,
    MARKER_SHIFT,
    MUTED,
    NEGATED,
    NEGATOR,
    REVERSED,
    STOP_WORD,
    Tokens,
)
from graphnlp.text.units import Units

_NO_EDGE = MARK | STOP_WORD | MUTED
_OFTEN_QUOTED = 3
"""The counts of phrases up to this long are fetched before they are wanted."""
_DOUBT = 0.1
"""A span whose counts point against its credit is ranked as if it had this much of it."""


def token_credits(
    features: Features,
    places: Ints,
    units: Units,
    weights: Floats,
    columns: list[int],
    slopes: Floats,
) -> Floats:
    """Share out each unit's score, which is its sums in `columns` times its row of `slopes`.

    A pattern is credited to its last token. What falls on the token that frames a unit (the
    question, the features) says nothing about its words, and is left to the prior.
    """
    by_token = np.zeros(units.stops.max(initial=0))
    _credit(*features, places, units.starts, weights, np.array(columns), slopes, by_token)
    return by_token


def evidence_spans(
    matches: Matches, tokens: Tokens, units: Units, credits: Floats, sides: Floats
) -> tuple[Spans, Floats]:
    """Each unit's pieces of evidence, and what each contributes.

    A piece is what grammar has joined, or else the longest phrase that starts and ends on a word
    of substance, and whose counts bear out its credit. Filler is credited to the next piece of its
    clause. A unit's row of `sides`, times a phrase's counts, is above 0 if they favour its verdict.
    """
    assert matches.counts is not None, "the batch was walked without evidence"
    first, stop = int(units.starts.min(initial=len(tokens))), int(units.stops.max(initial=0))
    causes = np.zeros(len(tokens), np.int32) if tokens.causes is None else tokens.causes
    reaches = np.zeros(len(tokens), np.int64)
    _join(tokens.flags, causes, first, stop, reaches)
    firsts, lasts = np.empty((2, len(tokens)), np.int64)
    (sums, ranks), offsets = np.zeros((2, len(tokens))), np.zeros(len(units) + 1, np.int64)
    tables = np.array(matches.walk.phrases), matches.counts, sides, reaches, credits
    _cut(tokens.flags, units.starts, units.stops, *tables, firsts, lasts, sums, ranks, offsets)
    count = offsets[-1]
    return Spans(firsts[:count], lasts[:count], ranks[:count], offsets), sums[:count]


@kernel
def _credit(
    entries: Ints,
    scales: Floats,
    offsets: Ints,
    places: Ints,
    starts: Ints,
    weights: Floats,
    columns: Ints,
    slopes: Floats,
    by_token: Floats,
) -> None:
    for unit in range(len(starts)):
        before = by_token[starts[unit]]  # the previous unit may end on this token
        for output in range(len(columns)):
            column, slope = columns[output], slopes[unit, output] * scales[unit]
            for at in range(unsigned(offsets[unit]), unsigned(offsets[unit + int(slope != 0)])):
                ahead = entries[unsigned(min(at + AHEAD, len(entries) - 1))]
                prefetch(weights, (ahead >> CODE_BITS) * weights.shape[1] + column)
                node, code = unsigned(entries[at] >> CODE_BITS), unsigned(entries[at] & CODE_MASK)
                by_token[places[at]] += slope * FACTORS[code] * weights[node, column]
        by_token[starts[unit]] = before


@kernel
def _join(flags: Ints, causes: Ints, first: int, stop: int, reaches: Ints) -> None:
    """Where grammar joins a marker and a word, the earlier token `reaches` to the later."""
    negator = 0
    for i in range(first, stop):
        flag = flags[i]
        negator = i if flag & NEGATOR else 0 if flag & (ENDS_CLAUSE | AND) else negator
        if flag & (REVERSED | AS_PRAISE | AS_BLAME) and causes[i]:
            start, end = min(i, causes[i]), max(i, causes[i])
            while flags[end + 1] & IN_MARKER and not flags[end + 1] >> MARKER_SHIFT:
                end += 1
            reaches[start] = max(reaches[start], end)
        elif flag & NEGATED and negator and not flag & _NO_EDGE:
            start = causes[i] if 0 < causes[i] < negator else negator
            reaches[start] = max(reaches[start], i)


@inline
def _lean(counts: Ints, node: int, sides: Floats, unit: int) -> float:
    lean = 0.0
    for label in range(sides.shape[1]):
        lean += counts[node, label] * sides[unit, label]
    return lean


@kernel
def _cut(
    flags: Ints,
    starts: Ints,
    stops: Ints,
    phrases: Ints,
    counts: Ints,
    sides: Floats,
    reaches: Ints,
    credits: Floats,
    firsts: Ints,
    lasts: Ints,
    sums: Floats,
    ranks: Floats,
    offsets: Ints,
) -> None:
    count = 0
    for unit in range(len(starts)):
        i, stop, filler = starts[unit] + 1, stops[unit], 0.0
        while i < stop:
            for length in range(_OFTEN_QUOTED):
                ahead = phrases[length, unsigned(min(i + AHEAD, phrases.shape[1] - 1))]
                prefetch(counts, ahead * counts.shape[1])
            last = i + 0
            if reaches[i] or not (flags[i] & _NO_EDGE or not phrases[0, i]):
                last = min(
                    _last(flags, phrases, counts, sides, reaches, credits, unit, i, stop, filler),
                    stop - 1,
                )
                firsts[count], lasts[count] = i, last
                count += 1
            for each in range(i, last + 1):
                filler += credits[each]
            claimed = count > offsets[unit] and (
                lasts[count - 1] == last or flags[i] & ENDS_CLAUSE or last + 1 == stop
            )
            if claimed:
                sums[count - 1] += filler
                filler = 0.0
            i = last + 1
        offsets[unit + 1] = count
        for span in range(offsets[unit], count):
            extra = lasts[span] - firsts[span]
            node = phrases[extra, lasts[span]] if extra < len(phrases) else 0
            doubted = _lean(counts, node, sides, unit) < 0 < sums[span]
            ranks[span] = sums[span] * _DOUBT if doubted else sums[span]


@inline
def _last(
    flags: Ints,
    phrases: Ints,
    counts: Ints,
    sides: Floats,
    reaches: Ints,
    credits: Floats,
    unit: int,
    first: int,
    stop: int,
    credit: float,
) -> int:
    """The last token of the piece that starts at `first`."""
    last = i = first + 0
    if reaches[first]:
        while i <= last:
            last, i = max(last, reaches[i]), i + 1
        return last
    for i in range(first, min(first + len(phrases), stop)):
        node, credit = phrases[i - first, i], credit + credits[i]
        if not node or reaches[i] or flags[i] & (ENDS_CLAUSE | MUTED):
            break
        if not flags[i] & _NO_EDGE and _lean(counts, node, sides, unit) * credit >= 0:
            last = i
    return last
