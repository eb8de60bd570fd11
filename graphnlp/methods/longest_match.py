"""The longest combination of words found in training decides; among equals, the most telling."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp.methods.common.overlap import Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.switches import SwitchMethod, ranking, strongest
from graphnlp.methods.common.working import MOST_ROWS, Working, counted


@dataclass(frozen=True, kw_only=True)
class LongestMatch(SwitchMethod):
    counts_in = "comments"

    def switches(self, targets: Targets) -> Patterns:
        longest = Patterns.joined([table.longest() for table in targets.tables()])
        return strongest(longest, targets)

    def show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        (table,) = working.targets.tables()
        rows = table.patterns(np.flatnonzero(table.sizes))
        shown = rows.take(ranking(rows, working.targets)[:MOST_ROWS])
        return working.lecture_table(shown), working.paragraph(
            f"The comments that share a word fall into {counted(len(rows), 'combination')},",
            f"whose counts are out of {working.by_label(table.totals[0])}.",
            "Of the longest, the one whose likelihood ratio is furthest from 1 decides.",
            self.arithmetic(working),
        )
