"""Each group's share from period to period, with the limits of its control chart."""

import numpy as np
import pandas as pd

from graphnlp.report.comments import Comments
from graphnlp.report.periods import name_of
from graphnlp.report.shares import THREE_SIGMA, funnel_limits


def control_series(
    comments: Comments, positive: str, spans: pd.DataFrame, tests: pd.DataFrame
) -> pd.DataFrame:
    """The `centre` and limits are those of the past that the group was tested against."""
    judged, periods = comments.judged, comments.periods
    dated = judged.loc[judged["when"] >= 0, ["group", "when"]].assign(
        hit=judged["label"] == positive
    )
    twice = pd.concat([dated.assign(group=""), dated[dated["group"] != ""]])
    cells = twice.groupby(["group", "when"], as_index=False).agg(
        comments=("hit", "size"), hits=("hit", "sum")
    )
    cells = cells.astype({"group": str, "when": np.int64}).sort_values("when")
    placed = pd.merge_asof(
        cells, spans.sort_values("first"), left_on="when", right_on="first", by="group"
    )
    placed = placed[placed["when"] <= placed["last"]].astype({"first": int, "last": int})
    series = placed.groupby(["group", "first", "last"], as_index=False)[["comments", "hits"]].sum()

    # The test that found a change, or else that of the latest period alone.
    ranked = tests.assign(rank=tests["window"].mask(tests["real"], 0))
    ranked = ranked[ranked["topic"] == ""].sort_values("rank", kind="stable")
    test = (
        ranked.drop_duplicates("group")
        .set_index("group")
        .reindex(series["group"])
        .set_axis(series.index)
    )
    totals = series.groupby("group")[["hits", "comments"]].transform("sum")
    centre = test["share_before"].fillna(totals["hits"] / totals["comments"])
    lower, upper = (
        (centre + test["spread"].fillna(1) * (limit - centre)).clip(0, 1)
        for limit in funnel_limits(series["comments"].to_numpy(), centre.to_numpy(), THREE_SIGMA)
    )
    changed = test["real"].eq(True) & series["first"].between(test["after"], test["last"])
    return series.assign(
        period=[
            name_of(periods, *span) for span in zip(series["first"], series["last"], strict=True)
        ],
        start=periods["start"].to_numpy()[series["first"]],
        end=periods["end"].to_numpy()[series["last"]],
        complete=series["last"] <= comments.latest,
        share=series["hits"] / series["comments"],
        centre=centre,
        lower_limit=lower,
        upper_limit=upper,
        change=test["direction"].where(changed, ""),
    )
