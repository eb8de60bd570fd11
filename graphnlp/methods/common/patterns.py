"""Patterns found in a batch's units, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Floats, Ints, offsets_of, runs
from graphnlp.methods.method import BETWEEN_QUOTES, Range
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units


@dataclass(frozen=True)
class Patterns:
    """In order of unit. A phrase is one range of tokens; a combination has one for each word."""

    units: Ints
    offsets: Ints
    """Pattern i has the ranges from `offsets[i]` up to `offsets[i + 1]`."""
    firsts: Ints
    lasts: Ints
    counts: Ints
    """The training comments that hold each pattern, by label."""
    totals: Ints
    """What each pattern's counts are out of."""

    @classmethod
    def in_a_row(cls, units: Ints, firsts: Ints, lasts: Ints, counts: Ints, totals: Ints) -> Self:
        """Words or phrases, all counted out of the same `totals`."""
        offsets = np.arange(len(units) + 1)
        return cls(units, offsets, firsts, lasts, counts, np.broadcast_to(totals, counts.shape))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """A unit's patterns keep the order of the parts."""
        columns = [(p.units, p.lengths, p.firsts, p.lasts, p.counts, p.totals) for p in parts]
        units, lengths, *rest = map(np.concatenate, zip(*columns, strict=True))
        return cls(units, offsets_of(lengths), *rest).take(np.argsort(units, stable=True))

    def __len__(self) -> int:
        return len(self.units)

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    def take(self, rows: Array) -> Self:
        lengths = self.offsets[1:][rows] - self.offsets[:-1][rows]
        offsets = offsets_of(lengths)
        ranges = runs(self.offsets[:-1][rows], lengths)
        firsts, lasts = self.firsts[ranges], self.lasts[ranges]
        return type(self)(
            self.units[rows], offsets, firsts, lasts, self.counts[rows], self.totals[rows]
        )

    def rows_of(self, unit: int) -> Ints:
        return np.arange(*np.searchsorted(self.units, [unit, unit + 1]))

    def ranges(self, row: int) -> list[Range]:
        own = slice(self.offsets[row], self.offsets[row + 1])
        return list(zip(self.firsts[own].tolist(), self.lasts[own].tolist(), strict=True))

    def sums(self, values: Array, unit_count: int) -> Floats:
        """From a row of values for each pattern, a row for each unit."""
        return np.array([np.bincount(self.units, v, unit_count) for v in values.T], np.float64).T

    def typed(self, tokens: Tokens) -> Texts:
        starts, ends = tokens.starts[self.firsts], tokens.ends[self.lasts]
        return Texts.joining(tokens.texts.data, starts, ends, self.lengths, ", ")

    def quotes(self, tokens: Tokens, unit_count: int) -> Texts:
        """For each unit, all its patterns as they were typed."""
        typed, sizes = self.typed(tokens), np.bincount(self.units, minlength=unit_count)
        starts, ends = typed.offsets[:-1], typed.offsets[1:]
        return Texts.joining(typed.data, starts, ends, sizes, BETWEEN_QUOTES)


def distinct_in(units: Units, firsts: Ints, lasts: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Of ranges of tokens, which are inside a unit and its first with their key; and their units.

    Repeating a word therefore adds nothing. The ranges that are kept come in reading order.
    """
    owners = np.searchsorted(units.starts, firsts) - 1
    inside = np.flatnonzero((owners >= 0) & (lasts < units.stops[owners]))
    kept = inside[np.unique(owners[inside] << 32 | keys[inside], return_index=True)[1]]
    kept = kept[np.argsort(firsts[kept], stable=True)]
    return kept, owners[kept]


def content_words(tokens: Tokens, units: Units) -> tuple[Ints, Ints]:
    """The token at which each unit first has each of its content words; and the units."""
    start, stop = units.starts.min(initial=len(tokens)), units.stops.max(initial=0)
    places = start + np.flatnonzero(tokens.is_content[start:stop])
    kept, owners = distinct_in(units, places, places, tokens.words[places])
    return places[kept], owners


def ranks_within(units: Ints) -> Ints:
    """From 0, each row's place among the rows of its unit."""
    return np.subtract(np.arange(len(units)), np.searchsorted(units, units))
