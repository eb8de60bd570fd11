"""Where a chart's marks go, in per cents of its width and height. templates/charts.html draws them.

Per cents let a chart fit a phone or a page while its text keeps its size.
"""

from typing import Any

import numpy as np
import pandas as pd

from graphnlp.report.findings import records
from graphnlp.report.shares import UNCLEAR, alarm_level, funnel_limits

MOST_PERIODS = 24
_MOST_MONTHS_BEYOND = 3
_MOST_POINTS, _MOST_NAMED = 2000, 12
_TOPS = 0.02, 0.04, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1
_LONGEST_NAME = 26
_LETTER, _LINE = 1, 7
"""About how wide a letter is, and how high a line, in a funnel."""


def control_charts(series: pd.DataFrame, periods: pd.DataFrame, ticks: int) -> dict[str, Any]:
    """A chart for each group, on the same axes. A pooled period spans its months."""
    shown = periods[periods["complete"]].tail(MOST_PERIODS)
    starts, ends = _months(shown["start"]), _months(shown["end"])
    # A stray date, years out, does not squeeze the rest.
    first = max(starts[0], ends[0] - 11)
    last = min(_months(periods["end"])[-1], ends[-1] + _MOST_MONTHS_BEYOND)
    series = series[(_months(series["end"]) >= first) & (_months(series["start"]) <= last)]
    width = 100 / (last - first + 1)
    top = _top(max(series["share"].max(), series["upper_limit"].median()))
    left = (_months(series["start"]).clip(first) - first) * width
    right = (_months(series["end"]).clip(max=last) - first + 1) * width
    heights = {"y": "share", "mid": "centre", "ceiling": "upper_limit", "floor": "lower_limit"}
    points = series.assign(
        left=left,
        right=right,
        x=(left + right) / 2,
        **{name: _down(series[column], top) for name, column in heights.items()},
    )
    months = np.arange(last, first - 1, -int(np.ceil((last - first + 1) / ticks)))
    names = pd.DatetimeIndex(months.astype("datetime64[M]")).strftime("%b ’%y")
    across = list(zip((months - first + 0.5) * width, names, strict=True))
    return {
        str(group): {"points": records(own), "top": top, "across": across}
        for group, own in points.groupby("group")
    }


def funnel(groups: pd.DataFrame, overall: float) -> dict[str, Any]:
    """Each group's share against its number of comments, on a logarithmic scale."""
    sizes = groups["comments"]
    least, most = max(sizes.min() * 0.7, 1), sizes.max() * 1.4

    def along(size: Any) -> Any:
        return 100 * np.log(size / least) / np.log(most / least)

    span = np.geomspace(least, most, 80)
    low, high = funnel_limits(span.round(), overall, alarm_level(len(groups)))
    top = _top(max(groups["share"].max(), high[-1]))
    edge = np.c_[along(np.r_[span, span[::-1]]), _down(np.r_[low, high[::-1]], top)]
    points = groups.assign(
        x=along(sizes), y=_down(groups["share"], top), plain=groups["standing"] == UNCLEAR
    )
    points = points.sort_values(["plain", "comments"], ascending=[True, False]).head(_MOST_POINTS)
    round_sizes = np.outer(10 ** np.arange(8), (1, 2, 5) if most < 100 * least else (1,)).ravel()
    return {
        "points": records(points),
        "named": _names(records(points)),
        "band": " ".join(f"{x:.1f},{y:.1f}" for x, y in edge),
        "mid": _down(overall, top),
        "top": top,
        "across": [(along(size), f"{size:,}") for size in round_sizes if least < size < most],
    }


def _names(points: list[Any]) -> list[tuple[str, float, float]]:
    """Each name's middle: above, below or beside its point, wherever it covers nothing."""
    taken = [(point.x, point.y, _LETTER / 2, _LINE / 4) for point in points]
    worth_naming = [point for point in points if len(points) <= _MOST_NAMED or not point.plain]
    placed = []
    for point in worth_naming[:_MOST_NAMED]:
        name = (
            point.group
            if len(point.group) <= _LONGEST_NAME
            else f"{point.group[: _LONGEST_NAME - 1]}…"
        )
        half = _LETTER * len(name) / 2
        inward = np.clip(point.x, half, 100 - half) - point.x
        for across, down in (half + 1, 0), (-half - 1, 0), (inward, -_LINE), (inward, _LINE):
            x, y = point.x + across, point.y + down
            clear = all(
                abs(x - X) >= half + w or abs(y - Y) >= _LINE / 2 + h for X, Y, w, h in taken
            )
            if clear and abs(x - 50) < 51 - half:
                taken.append((x, y, half, _LINE / 2))
                placed.append((name, x, y))
                break
    return placed


def _months(dates: pd.Series) -> Any:
    return dates.to_numpy().astype("datetime64[M]").astype(int)


def _top(share: float) -> float:
    return next((top for top in _TOPS if top > share * 1.1), 1)


def _down(share: Any, top: float) -> Any:
    return 100 * (1 - np.minimum(share / top, 1))
