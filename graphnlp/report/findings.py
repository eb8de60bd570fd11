"""Every table of a report, worked out once for the page and the workbook."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from graphnlp.report.answers import Answers
from graphnlp.report.changes import BASELINE, comparisons
from graphnlp.report.comments import Comments, each, pooled_comments
from graphnlp.report.labels import FLAGS, URGENT, is_welcome, reason
from graphnlp.report.outline import Outline, Request
from graphnlp.report.periods import group_periods, name_of
from graphnlp.report.rising import Rise, rising_phrases
from graphnlp.report.series import control_series
from graphnlp.report.shares import HIGHER, LOWER, shares, standings

WORSE, BETTER = "worse", "better"
NO_LONGER = "differed earlier"


@dataclass(frozen=True)
class Findings:
    request: Request
    outline: Outline
    answers: Answers
    positive: str
    """The label that the report follows. `hits` are the comments that have it."""

    @cached_property
    def comments(self) -> Comments:
        return pooled_comments(self.answers.rows, self.outline)

    @cached_property
    def labels(self) -> list[str]:
        labels = self.request.classifier.graph.header.labels
        return sorted(labels, key=lambda label: label != self.positive)

    @cached_property
    def overall(self) -> dict[Any, Any]:
        everyone = self.comments.judged.assign(everyone="all")
        return shares(everyone, "everyone", self.positive).to_dict("records")[0]

    @cached_property
    def changes(self) -> pd.DataFrame:
        """The surest first. A blank group or topic stands for all."""
        real = self._tests[self._tests["real"]].drop_duplicates(["group", "topic"])
        periods = self.comments.periods
        return real.assign(
            period_before=[name_of(periods, r.before, r.after - 1) for r in records(real)],
            period_after=[name_of(periods, r.after, r.last) for r in records(real)],
        )

    @cached_property
    def series(self) -> pd.DataFrame:
        return control_series(self.comments, self.positive, self._spans, self._tests)

    @cached_property
    def periods(self) -> pd.DataFrame:
        judged, charted = self.comments.judged, self.series[self.series["group"] == ""]
        counted = shares(judged[judged["when"] >= 0], "when", self.positive).set_index("when")
        limits = charted.set_index("first")[["centre", "lower_limit", "upper_limit"]]
        return self.comments.periods.join(counted).join(limits)

    @cached_property
    def past(self) -> range:
        """The periods before the latest, against which phrases are compared."""
        return range(max(self.comments.latest - BASELINE, 0), self.comments.latest)

    @cached_property
    def groups(self) -> pd.DataFrame:
        """A group's `standing` is its change, if any: its overall share is then out of date."""
        groups, overall = self._split("group"), self.overall["share"]
        current = self.series[self.series["last"] == self.comments.latest].set_index("group")
        latest = current[["period", "comments", "hits", "share"]].add_suffix("_latest")
        groups = groups.assign(**latest.reindex(groups["group"]).set_axis(groups.index))
        standing, share = standings(groups, overall), groups["share_latest"]
        over = (standing == HIGHER) & (share <= overall) | (standing == LOWER) & (share >= overall)
        changed = self.changes[self.changes["topic"] == ""].set_index("group")["direction"]
        moved = groups["group"].map({group: f"got {way}" for group, way in changed.items()})
        return groups.assign(standing=moved.where(moved.notna(), standing.mask(over, NO_LONGER)))

    @cached_property
    def questions(self) -> pd.DataFrame:
        return self._split("question")

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Numbers in their order, and words in the order of their share."""
        scores = self._split("score").drop(columns="mean_score")
        numbered = scores["score"].astype(str).str.match(r"\d").any()
        return scores if numbered else scores.sort_values("share", kind="stable")

    @cached_property
    def topics(self) -> pd.DataFrame:
        """Mentions by topic and label. The topic with most of the positive label is first."""
        counts = self.comments.mentions[["topic", "label"]].value_counts().unstack(fill_value=0)
        counts = counts.reindex(columns=self.labels, fill_value=0).sort_index()
        return counts.sort_values(self.labels, ascending=False, kind="stable")

    @cached_property
    def topics_by_group(self) -> pd.DataFrame:
        return self._topics_by("group", self.groups)

    @cached_property
    def topics_by_period(self) -> pd.DataFrame:
        periods = self.periods[["start", "period", "comments"]].rename_axis("when").reset_index()
        return self._topics_by("when", periods).merge(periods.drop(columns="comments"), on="when")

    @cached_property
    def flags(self) -> pd.DataFrame:
        """With or without a label. `recent` comments are those from the latest period on."""
        rows = self.comments.rows[self.comments.rows["flags"] != ""]
        raised = rows[["recent"]].join(each(rows["flags"]))
        urgent = raised[raised["flags"].isin(URGENT)]
        counted = pd.concat([raised, urgent[~urgent.index.duplicated()].assign(flags="any")])
        counts = counted.groupby("flags").agg(comments=("recent", "size"), recent=("recent", "sum"))
        names = {"any": "Any urgent flag", **FLAGS} if self.answers.has_flags else {}
        counts = counts.reindex(list(names), fill_value=0).astype(int).rename_axis("flag")
        return counts.assign(name=list(names.values()), urgent=counts.index.isin(["any", *URGENT]))

    @cached_property
    def unlabelled(self) -> pd.DataFrame:
        set_aside = self.answers.row_counts.set_aside
        rows = [(status, reason(status), count) for status, count in set_aside.items()]
        return pd.DataFrame(rows, columns=["status", "reason", "comments"])

    @cached_property
    def rising(self) -> list[Rise]:
        if not self.past:
            return []
        judged, least = self.comments.judged, self.outline.min_group
        now, before = (
            judged["text"][judged["when"].isin(places)].sort_values()
            for places in ([self.comments.latest], self.past)
        )
        settings = self.request.classifier.graph.header.settings
        rises = rising_phrases(now, before, settings, self.comments.masker, least=least)
        return [rise for rise in rises if judged["response"][rise.now].nunique() >= least]

    @cached_property
    def _spans(self) -> pd.DataFrame:
        return group_periods(self.comments.judged, self.comments.periods, self.outline.min_group)

    @cached_property
    def _tests(self) -> pd.DataFrame:
        tests = comparisons(self.comments, self.positive, self._spans)
        rose = tests["share_after"] > tests["share_before"]
        welcome = is_welcome(self.positive, self.request.classifier.graph.header)
        return tests.assign(direction=np.where(rose == welcome, BETTER, WORSE))

    def _split(self, column: str) -> pd.DataFrame:
        """Empty unless there are two values to compare."""
        table = shares(self.comments.judged, column, self.positive)
        return table if len(table) > 1 else table[:0]

    def _topics_by(self, column: str, totals: pd.DataFrame) -> pd.DataFrame:
        """The `share` is of all the comments there, whatever their topics."""
        mentions = self.comments.mentions
        hits = (mentions["label"] == self.positive).groupby([mentions[column], mentions["topic"]])
        every = pd.MultiIndex.from_product(
            [totals[column], self.topics.index], names=[column, "topic"]
        )
        counts = hits.agg(mentions="size", hits="sum").reindex(every, fill_value=0).reset_index()
        counts["comments"] = totals["comments"].to_numpy().repeat(len(self.topics))
        return counts.assign(share=counts["hits"] / counts["comments"])


def records(table: pd.DataFrame) -> list[Any]:
    """Each row, with its cells as attributes."""
    return list(table.itertuples())
