"""Pooling small groups and months, so that no figure or list can be traced to one of them.

Blanking a small group's figures would not do: the total less the others gives them back.
"""

import pandas as pd

NOT_GIVEN, OTHERS = "Not given", "Other (pooled)"


def pooled_groups(groups: "pd.Series[str]", rows: "pd.Series[int]", least: int) -> "pd.Series[str]":
    """Small groups become one. While that is small too, the next smallest joins it."""
    sizes = rows.groupby(groups).nunique().sort_values(kind="stable")
    small = int((sizes < least).sum())
    if sizes.index[:small].tolist() == [NOT_GIVEN]:
        return groups.replace(NOT_GIVEN, "")  # a few blanks have no name to hide
    while 0 < small < len(sizes) and sizes.iloc[:small].sum() < least:
        small += 1
    return groups.mask(groups.isin(sizes.index[:small]), OTHERS)


def pooled_months(
    dates: "pd.Series[pd.Timestamp]", rows: "pd.Series[int]", least: int
) -> pd.DataFrame:
    """Each comment's `period`, and its `start`: a month, or a run of months if it is small."""
    months = dates.dt.to_period("M").dt.start_time
    runs: list[list[pd.Timestamp]] = []
    size = least
    sizes = rows.groupby(months).nunique()
    for month, count in zip(sizes.index, sizes, strict=True):
        if size >= least:
            runs.append([])
            size = 0
        runs[-1].append(month)
        size += count
    if size < least:
        last = runs.pop()
        if runs:
            runs[-1] += last
    names = {month: _span_name(run[0], run[-1]) for run in runs for month in run}
    starts = {month: run[0] for run in runs for month in run}
    return pd.DataFrame(
        {
            "period": months.map(names).astype(object).fillna(""),
            "start": pd.to_datetime(months.map(starts)),
        }
    )


def _span_name(first: pd.Timestamp, last: pd.Timestamp) -> str:
    return " to ".join(dict.fromkeys(f"{month:%b %Y}" for month in (first, last)))
