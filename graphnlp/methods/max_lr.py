"""The single word with the most telling likelihood ratio decides."""

from dataclasses import dataclass
from typing import Any

from graphnlp.methods.common.overlap import Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.phrases import label_counts
from graphnlp.methods.common.switches import SwitchMethod, ranking, strongest
from graphnlp.methods.common.working import MOST_ROWS, Working


@dataclass(frozen=True, kw_only=True)
class MaxLR(SwitchMethod):
    counts_in = "phrases"
    needs_longest_matches = True

    def switches(self, targets: Targets) -> Patterns:
        return strongest(_seen_words(targets), targets)

    def show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        words = _seen_words(working.targets)
        table = working.lecture_table(words.take(ranking(words, working.targets)[:MOST_ROWS]))
        rule = "The word whose likelihood ratio is furthest from 1 decides."
        return table, working.paragraph(rule, self.arithmetic(working))


def _seen_words(targets: Targets) -> Patterns:
    batch = targets.batch
    counts = label_counts(batch, batch.matches.walk.phrases[0][targets.places])
    return targets.singly(counts).take(counts.sum(axis=1) > 0)
