"""Everything that a report says, worked out once for the page and the workbook."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from graphnlp.graph.description import description
from graphnlp.methods.registry import DEFAULT_METHOD, method_named
from graphnlp.report import shares
from graphnlp.report.comments import Comments, Request
from graphnlp.report.outline import Outline
from graphnlp.report.pooling import OTHERS
from graphnlp.report.quotes import Quote, choose, quote
from graphnlp.report.rising import Rise, rising_phrases, rising_topics

_QUOTED = 5
_SURE = 0.7


@dataclass(frozen=True)
class Findings:
    request: Request
    outline: Outline
    comments: Comments

    @cached_property
    def overall(self) -> dict[Any, Any]:
        everyone = self.comments.judged.assign(everyone="")
        return shares.shares(everyone, ["everyone"], self.comments.positive).to_dict("records")[0]

    @cached_property
    def periods(self) -> pd.DataFrame:
        return shares.by_period(self.comments.judged, self.comments.positive)

    @cached_property
    def change(self) -> dict[str, Any] | None:
        return shares.latest_change(self.periods)

    @cached_property
    def latest(self) -> pd.DataFrame:
        """The latest period's comments; without periods, all of them."""
        judged = self.comments.judged
        return judged.loc[judged["period"].eq(judged["period"].iloc[0])]

    @cached_property
    def groups(self) -> pd.DataFrame:
        groups = shares.by_group(self.comments.judged, self.comments.positive)
        return groups[:0] if groups["group"].tolist() == [OTHERS] else groups

    @cached_property
    def labels(self) -> list[str]:
        return sorted(
            self.request.classifier.graph.header.labels,
            key=lambda label: label != self.comments.positive,
        )

    @cached_property
    def topics(self) -> pd.DataFrame:
        """Mentions by topic and label. The topic with most of the positive label is first."""
        counts = self.comments.mentions.value_counts().unstack(fill_value=0)
        counts = counts.reindex(columns=self.labels, fill_value=0).sort_index()
        return counts.sort_values(self.labels, ascending=False, kind="stable")

    @cached_property
    def rising(self) -> list[Rise]:
        if not self.change:
            return []
        judged, settings = self.comments.judged, self.request.classifier.graph.header.settings
        before = judged["text"][judged["period"].isin(self.change["periods"])]
        return rising_phrases(self.latest["text"], before, settings, least=self.outline.min_group)

    @cached_property
    def rising_topics(self) -> pd.DataFrame:
        """Of the mentions that have the positive label."""
        if not self.change:
            return pd.DataFrame()
        mentions = self.comments.mentions.join(self.comments.judged["period"])
        mentions = mentions[mentions["label"] == self.comments.positive]
        now = mentions["topic"][mentions.index.isin(self.latest.index)]
        before = mentions["topic"][mentions["period"].isin(self.change["periods"])]
        sizes = len(self.latest), self.change["comments"]
        return rising_topics(now, before, sizes, least=self.outline.min_group)

    def strongest(self, label: str, count: int = _QUOTED) -> list[Quote]:
        sure = self.latest[(self.latest["label"] == label) & (self.latest["probability"] >= _SURE)]
        return self._quotes(sure.sort_values("probability", ascending=False, kind="stable"), count)

    def doubtful(self) -> list[Quote]:
        """Those nearest to an even chance of the positive label."""
        unsure = self.latest[self.latest["probability"] < _SURE]
        nearest = unsure.sort_values("positive", key=lambda p: (p - 0.5).abs(), kind="stable")
        return self._quotes(nearest, _QUOTED)

    def _quotes(self, candidates: pd.DataFrame, count: int) -> list[Quote]:
        return [
            quote(self.request, self.comments, number, mask=self.outline.mask)
            for number in choose(candidates, count)
        ]

    @cached_property
    def about(self) -> dict[str, str]:
        """Where the figures come from, and what has been hidden."""
        source = self.request.file.source
        name = "A DataFrame" if isinstance(source, pd.DataFrame) else Path(source).name
        return {
            "Source": f"{name}: {self.comments.row_counts}.",
            **({"Dates": self.comments.about_dates} if self.comments.about_dates else {}),
            "Labels": self._provenance(),
            "Small groups": self._hiding(),
            "Masking": (
                "E-mail addresses, phone and record numbers, and names after a title are masked. "
                "Masking is not complete: other names, places and events can identify someone, so "
                "read the comments before sharing."
                if self.outline.mask
                else "Nothing is masked: the comments may identify patients and staff."
            ),
        }

    def _provenance(self) -> str:
        described, policy = description(self.request.classifier.graph), self.request.policy
        accuracy = "Its accuracy has not been measured."
        if policy.method != method_named(DEFAULT_METHOD) or policy.threshold is not None:
            accuracy = "Its accuracy with the method or threshold chosen here is not recorded."
        elif held_out := described["held_out"]:
            accuracy = (
                f"Its accuracy was {held_out['accuracy']:.1%} on {held_out['comments']:,} of them "
                "while they were held out of training, and may differ on this export."
            )
        return (
            f"Predicted by graphnlp, with graph version {described['version']}, "
            f"trained on {described['comments']:,} comments. {accuracy}"
        )

    def _hiding(self) -> str:
        if (least := self.outline.min_group) <= 1:
            return "None are hidden."
        return (
            f"Groups and months with fewer than {least} responses are pooled with others, so that "
            f"subtraction cannot recover them. Topics and phrases with fewer than {least} are "
            "left out."
        )
