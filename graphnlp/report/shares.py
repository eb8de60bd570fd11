"""Shares with their uncertainty, by period and by group."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from graphnlp._plumbing.arrays import Floats
from graphnlp._plumbing.intervals import wilson_interval
from graphnlp.report.pooling import NOT_GIVEN, OTHERS

CHANCE = 0.05
HIGHER, LOWER, UNCLEAR = "higher", "lower", "no clear difference"
BASELINE_PERIODS = 12
"""The latest period is compared with at most this many before it."""


def funnel_limits(n: Any, p: float, alpha: float) -> tuple[Floats, Floats]:
    """The shares beyond which an exact two-sided binomial test rejects p, interpolated."""

    def lower(p: float) -> Any:
        r = stats.binom.ppf(alpha / 2, n, p)
        return (r - (stats.binom.cdf(r, n, p) - alpha / 2) / stats.binom.pmf(r, n, p)) / n

    return np.clip(lower(p), 0, 1), np.clip(1 - lower(1 - p), 0, 1)


def alarm_level(groups: int) -> float:
    """The usual 99.8% limits, widened so that many groups do not bring false alarms."""
    return min(0.002, CHANCE / max(groups, 1))


def shares(comments: pd.DataFrame, by: list[str], positive: str) -> pd.DataFrame:
    hits = (comments["label"] == positive).groupby([comments[column] for column in by])
    table = hits.agg(comments="size", hits="sum").reset_index()
    intervals = list(map(wilson_interval, table["hits"], table["comments"]))
    low, high = np.reshape(intervals, (-1, 2)).T
    return table.assign(share=table["hits"] / table["comments"], low=low, high=high)


def by_period(comments: pd.DataFrame, positive: str) -> pd.DataFrame:
    return shares(comments[comments["period"] != ""], ["start", "period"], positive)


def by_group(comments: pd.DataFrame, positive: str) -> pd.DataFrame:
    """In alphabetical order, never by rank, each with its `standing` against the overall share."""
    table = shares(comments[comments["group"] != ""], ["group"], positive)
    overall = float((comments["label"] == positive).mean())
    low, high = funnel_limits(table["comments"], overall, alarm_level(len(table)))
    beyond = [table["share"] > high, table["share"] < low]
    table["standing"] = np.select(beyond, [HIGHER, LOWER], UNCLEAR)
    return table.sort_values("group", key=_as_people_sort, ignore_index=True)


def latest_change(periods: pd.DataFrame) -> dict[str, Any] | None:
    """The latest period against those before it, by Fisher's exact test."""
    if len(periods) < 2:
        return None
    latest, before = periods.iloc[-1], periods.iloc[:-1].tail(BASELINE_PERIODS)
    hits, comments = int(before["hits"].sum()), int(before["comments"].sum())
    counts = [[latest["hits"], latest["comments"] - latest["hits"]], [hits, comments - hits]]
    direction = HIGHER if latest["share"] > hits / comments else LOWER
    ends = before["period"].iloc[0].split(" to ")[0], before["period"].iloc[-1].split(" to ")[-1]
    return {
        "standing": direction if stats.fisher_exact(counts).pvalue < CHANCE else UNCLEAR,
        "periods": before["period"].tolist(),
        "name": " to ".join(dict.fromkeys(ends)),
        "hits": hits,
        "comments": comments,
    }


def _as_people_sort(groups: "pd.Series[str]") -> "pd.Series[str]":
    """Ward 2 comes before Ward 10, and the leftovers come last."""
    padded = groups.str.casefold().str.replace(r"\d+", lambda n: n[0].zfill(12), regex=True)
    return groups.isin([NOT_GIVEN, OTHERS]).astype(str) + padded
