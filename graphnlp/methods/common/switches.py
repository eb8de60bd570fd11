"""What the lecture's methods share: multiply the odds by the most telling pattern's LR."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.heads import Head
from graphnlp.graph.ratios import likelihood_ratios
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.odds import RatioMethod, log_odds_of, strength_of
from graphnlp.methods.common.overlap import Targets
from graphnlp.methods.common.patterns import Patterns, ranks_within
from graphnlp.methods.common.tallies import ScoredPatterns, Sum
from graphnlp.methods.common.working import Working
from graphnlp.methods.method import Scores
from graphnlp.text.units import Units


@dataclass(frozen=True, kw_only=True)
class SwitchMethod(RatioMethod):
    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        switches = self.switches(Targets.of(batch, units))
        scores = log_odds_of(likelihood_ratios(switches.counts, switches.totals))
        scored = ScoredPatterns(switches, scores, self.show)
        return Sum(batch, units, head, scored, self.prior(len(head.classes)))

    @abstractmethod
    def switches(self, targets: Targets) -> Patterns:
        """The patterns whose ratios multiply each unit's odds."""

    @abstractmethod
    def show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        """One unit's table and paragraph."""

    def arithmetic(self, working: Working) -> str:
        labels, ratios = working.labels, working.ratios(working.patterns)
        prior = f"The prior odds of {labels[0]} were set to {self.prior_odds:g}."
        if not len(ratios):
            return f"{prior} No training comment holds any of the words, so those odds stand."
        start = self.prior_odds if working.subject == 0 else 1
        factors = " x ".join([f"{start:g}", *(f"{ratio:.2f}" for ratio in ratios)])
        result = f"{labels[working.subject]} are {factors} = {start * ratios.prod():.2f}"
        return f"{prior} The odds of {result}."


def ranking(patterns: Patterns, targets: Targets) -> Ints:
    """Each unit's patterns from the longest, then from the largest abs(ln LR).

    Ties go to the one that favours the commoner label, then to the one with the earlier words.
    """
    ratios = likelihood_ratios(patterns.counts, patterns.totals)
    favoured = targets.batch.totals[ratios.argmax(axis=1)]
    positions = ranks_within(targets.units)[np.searchsorted(targets.places, patterns.firsts)]
    earliness = np.add.reduceat(0.5**positions, patterns.offsets[:-1])
    keys = -earliness, -favoured, -strength_of(ratios), -patterns.lengths, patterns.units
    return np.lexsort(keys)


def strongest(patterns: Patterns, targets: Targets) -> Patterns:
    """One for each unit that has any."""
    return patterns.take(ranking(patterns, targets)[ranks_within(patterns.units) == 0])
