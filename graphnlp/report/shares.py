"""Shares with their uncertainty, and the limits of what chance does to them."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import bdtr, bdtrik

from graphnlp._plumbing.arrays import Floats
from graphnlp._plumbing.intervals import wilson_interval
from graphnlp.report.changes import CHANCE
from graphnlp.report.pooling import NOT_GIVEN, OTHERS
from graphnlp.report.scores import as_numbers

HIGHER, LOWER, UNCLEAR = "higher", "lower", "no clear difference"
THREE_SIGMA = 0.002


def funnel_limits(n: Any, p: Any, alpha: float) -> tuple[Floats, Floats]:
    """The shares beyond which an exact two-sided binomial test rejects p, interpolated."""
    n, p = np.asarray(n, np.int64), np.clip(p, 1e-9, 1 - 1e-9)

    def lower(p: Any) -> Any:
        r = np.ceil(np.nan_to_num(bdtrik(alpha / 2, n, p)))
        within, below = bdtr(r, n, p), np.nan_to_num(bdtr(r - 1, n, p))
        return (r - (within - alpha / 2) / (within - below)) / n

    return np.clip(lower(p), 0, 1), np.clip(1 - lower(1 - p), 0, 1)


def alarm_level(groups: int) -> float:
    """The usual 99.8% limits, widened so that many groups do not bring false alarms."""
    return min(THREE_SIGMA, CHANCE / max(groups, 1))


def shares(comments: pd.DataFrame, by: str, positive: str) -> pd.DataFrame:
    """A row for each value of `by`, in the order in which people sort them."""
    comments = comments.assign(
        hit=comments["label"] == positive, mean=as_numbers(comments["score"])
    )
    table = (
        comments[comments[by] != ""]
        .groupby(by, as_index=False)
        .agg(comments=("hit", "size"), hits=("hit", "sum"), mean_score=("mean", "mean"))
    )
    low, high = wilson_interval(table["hits"].to_numpy(), table["comments"].to_numpy())
    table = table.assign(share=table["hits"] / table["comments"], low=low, high=high)
    table["mean_score"] = table.pop("mean_score")
    return table.sort_values(by, key=_as_people_sort, ignore_index=True)


def standings(groups: pd.DataFrame, overall: float) -> "pd.Series[str]":
    """Each group's place against the funnel around the overall share."""
    low, high = funnel_limits(groups["comments"], overall, alarm_level(len(groups)))
    beyond = [groups["share"] > high, groups["share"] < low]
    return pd.Series(np.select(beyond, [HIGHER, LOWER], UNCLEAR), groups.index, str)


def _as_people_sort(groups: "pd.Series[str]") -> "pd.Series[str]":
    """Ward 2 comes before Ward 10, and the leftovers come last."""
    padded = (
        groups.astype(str).str.casefold().str.replace(r"\d+", lambda n: n[0].zfill(12), regex=True)
    )
    return groups.isin([NOT_GIVEN, OTHERS]).astype(str) + padded
