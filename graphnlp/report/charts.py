"""The report's charts, as SVG to put in the page."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from graphnlp.report.shares import CHANCE, HIGHER, LOWER, UNCLEAR, alarm_level, funnel_limits

_ACCENT, _BLUE, _GREY = "#b3401f", "#1d5f94", "#56616b"
_MOST_NAMED = 12
_PLACES = ((5, 0), "left"), ((-5, 0), "right"), ((0, 9), "center"), ((0, -9), "center")
_MOST_DRAWN = 1000
"""More points than this become one picture, which keeps the page small."""


@contextmanager
def _styled() -> Iterator[None]:
    """Text stays text, which the browser draws in its own fonts."""
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rc("font", size=9)
        mpl.rc("text", parse_math=False)
        mpl.rc("svg", fonttype="none", hashsalt="graphnlp")
        mpl.rc("axes.spines", top=False, right=False)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


@_styled()
def trend(periods: pd.DataFrame, overall: float, label: str) -> str:
    axes, months, shares = _axes(label, height=2.6), periods["start"], periods["share"]
    axes.axhline(overall, color=_GREY, linewidth=0.8, linestyle="--", label="Overall")
    axes.vlines(
        months,
        periods["low"],
        periods["high"],
        color=_ACCENT,
        alpha=0.25,
        linewidth=4,
        label="95% interval",
    )
    line = periods.set_index("start")["share"].asfreq("MS")  # broken where a month is missing
    axes.plot(line.index, line, color=_ACCENT, linewidth=1.5)
    axes.plot(months, shares, "o", color=_ACCENT, markersize=4)
    ticks = pd.DatetimeIndex(line.index)[:: -(len(line) // 14 + 1)]
    axes.set_xticks(ticks, ticks.strftime("%b\n%Y"))
    axes.set_ylim(0, min(1.02, periods["high"].max() * 1.1))
    return _svg(axes)


@_styled()
def funnel(groups: pd.DataFrame, overall: float, label: str) -> str:
    axes, sizes = _axes(label, height=3.2), groups["comments"]
    span = np.unique(np.geomspace(max(sizes.min() * 0.8, 1), sizes.max() * 1.2, 120).round())
    for alpha, shade in (alarm_level(len(groups)), "#e9eef2"), (CHANCE, "#d3dde5"):
        low, high = funnel_limits(span, overall, alpha)
        axes.fill_between(
            span, low, high, color=shade, linewidth=0, label=f"{100 - 100 * alpha:.6g}% limits"
        )
    axes.axhline(overall, color=_GREY, linewidth=0.8, linestyle="--", label="Overall")
    for standing, colour, marker in (
        (UNCLEAR, _GREY, "o"),
        (HIGHER, _ACCENT, "^"),
        (LOWER, _BLUE, "v"),
    ):
        these = groups[groups["standing"] == standing]
        axes.scatter(
            these["comments"],
            these["share"],
            26,
            colour,
            marker=marker,
            linewidths=0,
            rasterized=len(these) > _MOST_DRAWN,
        )
    if sizes.max() > 10 * sizes.min():
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_minor_locator(ticker.NullLocator())
    else:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set(
        xlabel="Comments", xlim=(span[0], span[-1]), ylim=(-0.02, min(1.04, axes.get_ylim()[1]))
    )
    _name_points(
        axes, groups if len(groups) <= _MOST_NAMED else groups[groups["standing"] != UNCLEAR]
    )
    return _svg(axes)


def _name_points(axes: Axes, groups: pd.DataFrame) -> None:
    """Put each name beside its point, wherever it covers no other name or point."""
    axes.figure.draw_without_rendering()  # type: ignore[union-attr]
    groups = groups.nlargest(_MOST_NAMED, "comments")
    points = list(zip(groups["comments"], groups["share"], strict=True))
    dots = axes.transData.transform(np.reshape(points, (-1, 2)))
    taken = [Bbox([dot - 3, dot + 3]) for dot in dots]
    for name, point in zip(groups["group"], points, strict=True):
        short = name if len(name) <= 28 else f"{name[:27]}…"
        for offset, side in _PLACES:
            text = axes.annotate(
                short,
                point,
                offset,
                textcoords="offset points",
                ha=side,
                va="center",
                size=8,
                in_layout=False,
            )
            box = text.get_window_extent()
            if not box.count_overlaps(taken) and axes.bbox.x0 < box.x0 < box.x1 < axes.bbox.x1:
                taken.append(box)
                break
            text.remove()


def _axes(label: str, *, height: float) -> Axes:
    axes = Figure((7.6, height), layout="constrained").subplots()
    axes.set_ylabel(f"Share labelled {label}")
    axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")
    axes.yaxis.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10]))
    return axes


def _svg(axes: Axes) -> str:
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, frameon=False, borderpad=0)
    drawing = io.StringIO()
    axes.figure.savefig(drawing, format="svg", dpi=150)  # type: ignore[union-attr]
    return re.sub(r"(?s)^.*?(?=<svg)|<metadata>.*?</metadata>", "", drawing.getvalue())
