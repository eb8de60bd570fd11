"""Switch the odds by the longest, most telling combination; remove its words; repeat."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import inline, kernel
from graphnlp.errors import InputError
from graphnlp.methods.common.overlap import Table, Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.statistics import ONE_WORD_MINIMUM, minimum_repetition
from graphnlp.methods.common.switches import SwitchMethod, strongest
from graphnlp.methods.common.working import Working


@dataclass(frozen=True, kw_only=True)
class LargestSwitch(SwitchMethod):
    min_repetition: float = ONE_WORD_MINIMUM
    """How many comments must hold a single word. Each further word needs 0.15 times as many."""

    counts_in = "comments"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.min_repetition < math.inf:
            raise InputError("The minimum repetition must be a number from 0 up, such as 96.")

    def switches(self, targets: Targets) -> Patterns:
        steps, left = [self._step(targets)], targets
        stuck = targets.where(~np.isin(targets.units, steps[0].units))
        while len(last := steps[-1]):
            left = left.where(np.isin(left.units, last.units) & ~np.isin(left.places, last.firsts))
            steps.append(self._step(left))
        return Patterns.joined([*steps, _best([t.longest() for t in stuck.tables()], stuck)])

    def show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        steps = working.patterns
        minimums = minimum_repetition(steps.lengths, self.min_repetition)
        rule = (
            "The longest combination that met its minimum was taken first, then the same was done "
            "with the words left."
            if (steps.counts.sum(axis=1) >= minimums).all()
            else "No combination met its minimum, so the longest match decides."
        )
        return working.lecture_table(steps, one_word=self.min_repetition), working.paragraph(
            f"The minimum repetition for a single word was {self.min_repetition:g}.",
            rule,
            self.arithmetic(working),
        )

    def _step(self, targets: Targets) -> Patterns:
        postings = targets.batch.postings
        counts = postings.counts[postings.words[targets.places]]
        words = targets.singly(counts).take(counts.sum(axis=1) >= max(self.min_repetition, 1))
        return _best([words, *map(self._repeated, targets.tables())], targets)

    def _repeated(self, table: Table) -> Patterns:
        """Each unit's longest rows of two words or more that enough comments hold."""
        lengths = np.arange(table.lengths.max(initial=0) + 1)
        held, (longer, enough) = table.counts.copy(), np.zeros((2, len(table.counts)), np.int64)
        tree = table.parents, table.words, table.lengths
        units = table.offsets, table.greatest_lengths
        minimums = minimum_repetition(lengths, self.min_repetition)
        _find_repeated(*tree, table.sizes, table.counts, *units, minimums, longer, held, enough)
        rows = np.flatnonzero(enough)
        return replace(table.patterns(rows), counts=held[rows])


def _best(candidates: list[Patterns], targets: Targets) -> Patterns:
    """Counted out of the whole corpus."""
    patterns = Patterns.joined(candidates)
    totals = np.broadcast_to(targets.batch.totals, patterns.counts.shape)
    return strongest(replace(patterns, totals=totals), targets)


@inline
def _within(row: int, other: int, parents: Ints, words: Ints) -> bool:
    while words[row] >= 0:
        while words[other] > words[row]:
            other = parents[other]
        if words[other] != words[row]:
            return False
        row = parents[row]
    return True


@kernel
def _find_repeated(
    parents: Ints,
    words: Ints,
    lengths: Ints,
    sizes: Ints,
    counts: Ints,
    offsets: Ints,
    greatest_lengths: Ints,
    minimums: Floats,
    longer: Ints,
    held: Ints,
    enough: Ints,
) -> None:
    """`held` starts as the rows' own counts, and gains those of the longer rows that hold them."""
    for unit in range(len(greatest_lengths)):
        tried = found = 0
        for length in range(greatest_lengths[unit], 1, -1):
            longer_count = tried
            for row in range(offsets[unit], offsets[unit + 1]):
                if lengths[row] != length or not sizes[row]:
                    continue
                size = sizes[row]
                for other in longer[:longer_count]:
                    if _within(row, other, parents, words):
                        size += sizes[other]
                        for label in range(counts.shape[1]):
                            held[row, label] += counts[other, label]
                enough[row] = size >= minimums[length]
                found += enough[row]
                longer[tried] = row
                tried += 1
            if found:
                break
