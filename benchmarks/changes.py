"""The report's false alarms and power, on simulated exports with known labels.

python -m benchmarks.changes
"""

import argparse
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from graphnlp.report.changes import comparisons
from graphnlp.report.comments import pooled_comments
from graphnlp.report.outline import Outline
from graphnlp.report.periods import group_periods


@dataclass(frozen=True)
class Export:
    """Group "0" has `size` comments a month and 20% complaints. The others vary around that."""

    groups: int = 10
    size: int = 50
    months: int = 12
    topics: int = 20
    wobble: float = 0
    """The standard deviation of each group's monthly log-odds, beyond chance."""
    becomes: float | None = None
    """Group 0's share of complaints in the last months."""
    lasting: int = 1
    topic_becomes: float | None = None
    """The share of group 0's complaints that raise topic 0 in the last month."""

    def answers(self, chance: np.random.Generator) -> pd.DataFrame:
        sizes = self.size * np.r_[1, chance.lognormal(0, 0.7, self.groups - 1)]
        levels = logit(0.2) + np.r_[0, chance.normal(0, 0.5, self.groups - 1)]
        shares = expit(levels[:, None] + chance.normal(0, self.wobble, (self.groups, self.months)))
        if self.becomes is not None:
            shares[0, -self.lasting :] = self.becomes
        counts = chance.poisson(sizes[:, None], shares.shape)
        group, month = np.divmod(np.arange(counts.size).repeat(counts.ravel()), self.months)
        complaint = chance.random(len(group)) < shares[group, month]
        popularity = 1 / np.arange(3, self.topics + 3)
        topic = chance.choice(self.topics, len(group), p=popularity / popularity.sum())
        if self.topic_becomes is not None:
            moved = np.flatnonzero((group == 0) & (month == self.months - 1) & complaint)
            others = chance.integers(1, self.topics, len(moved))
            topic[moved] = np.where(chance.random(len(moved)) < self.topic_becomes, 0, others)
        label = np.where(complaint, "complaint", "praise")
        firsts = (np.datetime64("2025-01") + month.astype("timedelta64[M]")).astype("datetime64[D]")
        return pd.DataFrame(
            {
                "response": np.arange(len(group)),
                "day": firsts + chance.integers(28, size=len(group)).astype("timedelta64[D]"),
                "group": group.astype(str),
                "label": label,
                "topics": topic.astype(str),
                "topic_labels": label,
                "question": "",
                "score": "",
            }
        )

    def changes(self, chance: np.random.Generator) -> pd.DataFrame:
        outline = Outline(mask=False)
        comments = pooled_comments(self.answers(chance), outline)
        spans = group_periods(comments.judged, comments.periods, outline.min_group)
        return comparisons(comments, "complaint", spans).query("real")


STEADY = [
    Export(),
    Export(months=2),
    Export(groups=3, size=300),
    Export(groups=40, size=10),
    Export(wobble=0.3),
]
CHANGED = [
    *(Export(size=size, becomes=to) for to in (0.7, 0.4) for size in (20, 50, 200)),
    Export(becomes=0.4, lasting=3),
    *(Export(size=size, topic_becomes=0.7) for size in (50, 200)),
]


def described(export: Export) -> str:
    changed = {name: v for name, v in vars(export).items() if v != getattr(Export, name)}
    return ", ".join(f"{name}={value}" for name, value in changed.items()) or "as described"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance = np.random.default_rng(arguments.seed)
    for export in STEADY:
        alarms = [not export.changes(chance).empty for _ in range(arguments.runs)]
        print(f"Any false alarm: {np.mean(alarms):6.1%}  {described(export)}", flush=True)
    for export in CHANGED:
        planted = f"group == '0' and topic == '{'0' if export.topic_becomes else ''}'"
        found = [
            not export.changes(chance).query(planted).empty for _ in range(arguments.runs // 4)
        ]
        print(f"Change found:    {np.mean(found):6.1%}  {described(export)}", flush=True)


if __name__ == "__main__":
    main()
