"""A report's comments, pooled and put in periods: what every part of it is made of."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.report.masking import Masker, Unmasked
from graphnlp.report.outline import Outline
from graphnlp.report.periods import periods_of, places_in
from graphnlp.report.pooling import NOT_GIVEN, OTHERS, pooled


@dataclass(frozen=True)
class Comments:
    rows: pd.DataFrame
    """`when` is the number of the period. A row without a label has no period or group.

    Texts are as typed.
    """
    periods: pd.DataFrame
    masker: Masker
    absorbed: list[str]
    """The groups that are pooled only to hide smaller ones."""
    least: int

    @cached_property
    def judged(self) -> pd.DataFrame:
        """Those with a label."""
        return self.rows[self.rows["label"] != ""]

    @cached_property
    def mentions(self) -> pd.DataFrame:
        """Each `topic` of each comment, with the topic's own `label`, under the comment's index."""
        raising = self.judged[self.judged["topics"] != ""]
        mentions = raising[["response", "group", "when"]].join(
            pd.DataFrame({"topic": each(raising["topics"]), "label": each(raising["topic_labels"])})
        )
        sizes = mentions.groupby("topic")["response"].transform("nunique")
        return mentions[sizes >= self.least]

    @cached_property
    def latest(self) -> int:
        """The number of the last complete period, or -1."""
        return int(self.periods["complete"].sum()) - 1


def pooled_comments(answers: pd.DataFrame, outline: Outline) -> Comments:
    judged, least = answers[answers["label"] != ""], outline.min_group
    responses = judged["response"]
    shown = {
        name: pooled(judged[name], responses, least) for name in ("group", "question", "score")
    }
    hidden = set(answers["group"].unique()) - set(shown["group"].unique()) - {""}
    masker = Masker(hidden) if outline.mask else Unmasked()
    masked = {question: masker.masked(question) for question in shown["question"].unique()}
    shown["question"] = shown["question"].map(masked | {OTHERS: OTHERS, NOT_GIVEN: NOT_GIVEN})
    periods = periods_of(judged["day"], responses, least)
    complete = periods[periods["complete"]]
    rows = answers.assign(
        **{name: values.reindex(answers.index, fill_value="") for name, values in shown.items()},
        when=places_in(periods, judged["day"]).reindex(answers.index, fill_value=-1),
        recent=answers["day"] >= complete["start"].max() if len(complete) else True,
    )
    sizes = responses.groupby(judged["group"]).nunique()
    absorbed = sorted(hidden.intersection(sizes.index[sizes >= least]))
    return Comments(rows, periods, masker, absorbed, least)


def each(joined: "pd.Series[str]") -> "pd.Series[str]":
    """The names that are joined by vertical bars, each under the index of its row."""
    lists = pc.split_pattern(pa.array(joined, pa.large_string()), "|")
    names: pd.Series[str] = pc.list_flatten(lists).to_pandas()
    rows = joined.index[pc.list_parent_indices(lists).to_numpy()]
    return names.set_axis(rows).rename(str(joined.name))
