"""A label's probability is its share of the comments that hold the longest shared combinations."""

from dataclasses import dataclass
from typing import Any

from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.overlap import Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.tallies import ScoredPatterns, Vote
from graphnlp.methods.common.working import Working, counted
from graphnlp.methods.method import Method, Scores
from graphnlp.text.units import Units


@dataclass(frozen=True, kw_only=True)
class Transfer(Method):
    counts_in = "comments"

    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        longest = Patterns.joined([table.longest() for table in Targets.of(batch, units).tables()])
        return Vote(
            batch, units, head, ScoredPatterns(longest, longest.counts.astype(float), _show)
        )


def _show(working: Working) -> tuple[list[dict[str, Any]], str]:
    longest = working.patterns
    if not len(longest):
        return working.unmatched()
    counts = longest.counts.sum(axis=0)
    return working.lecture_table(longest.take(working.strongest(None))), working.paragraph(
        f"The most that a training comment shares is {counted(longest.lengths[0], 'word')}.",
        f"The comments that share so many are {working.by_label(counts)}.",
        working.share(counts, ","),
    )
