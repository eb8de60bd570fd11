"""A label's probability is its share of the comments that hold the longest shared combinations."""

from dataclasses import dataclass
from typing import Any

from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import Judgement, Method
from graphnlp.methods.overlap import Targets
from graphnlp.methods.patterns import Patterns
from graphnlp.methods.tallies import Scored, Vote
from graphnlp.methods.working import Working, counted
from graphnlp.text.units import Units


@dataclass(frozen=True, kw_only=True)
class Transfer(Method):
    def judge(self, batch: Batch, units: Units, head: Head) -> Judgement:
        longest = Patterns.joined([table.longest() for table in Targets.of(batch, units).tables()])
        return Vote(batch, units, head, Scored(longest, longest.counts.astype(float), _show))


def _show(working: Working) -> tuple[list[dict[str, Any]], str]:
    longest = working.patterns
    if not len(longest):
        return working.unmatched()
    counts = longest.counts.sum(axis=0)
    return working.lecture_table(longest.take(working.strongest())), working.paragraph(
        f"The most that a training comment shares is {counted(longest.lengths[0], 'word')}.",
        f"The comments that share so many are {working.by_label(counts)}.",
        working.share(counts, ","),
    )
