"""How much of a unit is English that a graph can judge."""

from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.text.tokens import (
    FOREIGN,
    MARK,
    NEGATOR,
    NOT_ENGLISH,
    NUMBER,
    OPINION,
    RESPELT,
    STOP_WORD,
    Tokens,
)
from graphnlp.text.units import Units

_FEWEST_FIGURES, _FEWEST_UNMARKED, _ENOUGH_WORDS = 3, 4, 0.7


class Substance(NamedTuple):
    """Counts of tokens, by unit."""

    words: Ints
    figures: Ints
    foreign: Ints
    """Plainly of another language."""
    not_english: Ints
    unread: Ints
    """Not English, and not respelt either."""
    stop_words: Ints
    opinions: Ints

    @property
    def other_language(self) -> Bools:
        marked = (self.foreign > 0) & (2 * self.not_english > self.words)
        unread = (self.words >= _FEWEST_UNMARKED) & (4 * self.unread >= 3 * self.words)
        return np.asarray(marked | (unread & (self.figures == 0)))

    @property
    def strength(self) -> Floats:
        """How far evidence is trusted: little, in a string of figures and codes with no opinion."""
        blanks = self.figures + self.unread
        strengths = np.ones(len(blanks))
        thin = np.flatnonzero((blanks >= _FEWEST_FIGURES) & (self.opinions == 0))
        tokens = self.words[thin] + self.figures[thin] - self.stop_words[thin]
        share = 1 - blanks[thin] / np.maximum(tokens, 1)
        strengths[thin] = np.where(share < _ENOUGH_WORDS, np.maximum(share, 0) ** 3, 1.0)
        return strengths


def substance_of(tokens: Tokens, units: Units) -> Substance:
    counts = np.zeros((len(Substance._fields), len(units)), np.int32)
    _count(tokens.flags, units.starts, units.stops, counts)
    return Substance(*counts)


@kernel
def _count(flags: Ints, starts: Ints, stops: Ints, counts: Ints) -> None:
    for unit in range(len(starts)):
        words = figures = foreign = not_english = unread = stop_words = opinions = 0
        for i in range(unsigned(starts[unit] + 1), unsigned(stops[unit])):
            flag = flags[i]
            words += flag & (MARK | NUMBER) == 0
            figures += flag & NUMBER != 0
            foreign += flag & FOREIGN != 0
            not_english += flag & (FOREIGN | NOT_ENGLISH) != 0
            unread += flag & (NOT_ENGLISH | RESPELT) == NOT_ENGLISH
            stop_words += flag & STOP_WORD != 0
            opinions += flag & (OPINION | NEGATOR) != 0
        counts[0, unit], counts[1, unit], counts[2, unit] = words, figures, foreign
        counts[3, unit], counts[4, unit] = not_english, unread
        counts[5, unit], counts[6, unit] = stop_words, opinions
