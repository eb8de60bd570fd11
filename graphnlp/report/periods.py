"""Periods: months, or runs of months where one is too small to show."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from graphnlp.report.pooling import runs

_THIN, _ENOUGH = 0.25, 30
_EARLY = 2 / 3
_COINCIDENCE = 0.01


def periods_of(days: pd.Series, responses: "pd.Series[int]", least: int) -> pd.DataFrame:
    """Each period's first and last month, as `start` and `end`, and whether it is `complete`."""
    dated = pd.DataFrame({"day": days.dt.day, "response": responses})
    months = dated.groupby(days.dt.to_period("M").dt.start_time.rename("month")).agg(
        responses=("response", "nunique"), last_day=("day", "max")
    )
    whole = len(months)
    for stop in range(len(months), 1, -1):
        if not _is_partial(months.iloc[stop - 1], months.iloc[: stop - 1].tail(12)):
            break
        whole = stop - 1
    spans = [
        (part.index[run[0]], part.index[run[-1]], complete)
        for part, complete in ((months[:whole], True), (months[whole:], False))
        for run in runs(part["responses"].tolist(), least)
    ]
    periods = pd.DataFrame(spans, columns=["start", "end", "complete"])
    periods = periods.astype({"start": "datetime64[s]", "end": "datetime64[s]", "complete": bool})
    return periods.assign(period=list(map(span_name, periods["start"], periods["end"])))


def places_in(periods: pd.DataFrame, days: pd.Series) -> "pd.Series[int]":
    """The number of each day's period, or -1."""
    begun = np.searchsorted(periods["start"].to_numpy(), days.to_numpy(), side="right")
    over = days > (periods["end"] + pd.offsets.MonthEnd()).max()
    return pd.Series(begun - 1, days.index).mask(days.isna() | over, -1)


def group_periods(comments: pd.DataFrame, periods: pd.DataFrame, least: int) -> pd.DataFrame:
    """Each group's own periods, from `first` to `last` of the report's. "" is everyone."""
    dated, complete = comments[comments["when"] >= 0], periods["complete"].to_numpy()
    sizes = dated[dated["group"] != ""].groupby(["group", "when"])["response"].nunique()

    def spans() -> Iterator[tuple[str, int, int]]:
        yield from (("", place, place) for place in range(len(periods)))
        for group, own in sizes.groupby("group"):
            places, counts = own.index.get_level_values("when").to_numpy(), own.to_numpy()
            for part in complete[places], ~complete[places]:
                for run in runs(counts[part].tolist(), least):
                    yield str(group), places[part][run[0]], places[part][run[-1]]

    table = pd.DataFrame(spans(), columns=["group", "first", "last"])
    return table.astype({"group": str, "first": np.int64, "last": np.int64})


def name_of(periods: pd.DataFrame, first: int, last: int) -> str:
    return span_name(periods["start"].iat[first], periods["end"].iat[last])


def span_name(first: object, last: object) -> str:
    return " to ".join(dict.fromkeys(f"{month:%b %Y}" for month in (first, last)))


def _is_partial(month: "pd.Series[int]", earlier: pd.DataFrame) -> bool:
    """Whether a closing month stops early, or has only a trickle of the usual responses."""
    usual = earlier.median()
    reached = month["last_day"] / usual["last_day"]
    if reached < _EARLY and reached ** month["responses"] < _COINCIDENCE:
        return True
    runs_its_course = month["last_day"] > 30 * _EARLY and month["responses"] >= _ENOUGH
    return bool(month["responses"] < _THIN * usual["responses"] and not runs_its_course)
