"""A unit's longest matches: the phrases that no longer match holds."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.walking import Walk
from graphnlp.text.tokens import MARK, Tokens
from graphnlp.text.units import Units


class Spans(NamedTuple):
    """Runs of tokens. Unit i has those from `offsets[i]` up to `offsets[i + 1]`, in order."""

    firsts: Ints
    lasts: Ints
    """A span's last token, not the one after."""
    ranks: Floats
    """The span with the highest is quoted first."""
    offsets: Ints

    def of_unit(self, unit: int) -> range:
        return range(self.offsets[unit], self.offsets[unit + 1])


def longest_matches(walk: Walk, tokens: Tokens, units: Units) -> Spans:
    lengths = np.zeros(len(tokens), np.uint8)
    for nodes in walk.phrases:
        lengths += nodes != 0
    firsts, lasts = np.empty((2, len(tokens)), np.int64)
    offsets = np.zeros(len(units) + 1, np.int64)
    _group(lengths, tokens.flags, units.starts, units.stops, firsts, lasts, offsets)
    count = offsets[-1]
    return Spans(firsts[:count], lasts[:count], np.zeros(count), offsets)


@kernel
def _group(
    lengths: Ints, flags: Ints, starts: Ints, stops: Ints, firsts: Ints, lasts: Ints, offsets: Ints
) -> None:
    count = 0
    for unit in range(len(starts)):
        clause, current = starts[unit] + 1, -1
        for i in range(starts[unit] + 1, stops[unit]):
            if flags[i] & MARK:
                clause = i + 1
            elif lengths[i]:
                first = max(i + 1 - lengths[i], clause)
                count += first > current
                current = max(first, current)
                firsts[count - 1], lasts[count - 1] = current, i
        offsets[unit + 1] = count
