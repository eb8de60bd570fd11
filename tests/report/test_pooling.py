import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphnlp.report.charts import control_charts
from graphnlp.report.periods import periods_of
from graphnlp.report.pooling import OTHERS, pooled, runs


def column(sizes):
    values = pd.Series([name for name, size in sizes.items() for _ in range(size)])
    return values, pd.Series(values.index)


def periods(sizes):
    dates, rows = column(sizes)
    return periods_of(pd.to_datetime(dates), rows, 10)


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ({"a": 10, "b": 30}, {"a": 10, "b": 30}),
        ({"a": 6, "b": 7, "c": 30}, {OTHERS: 13, "c": 30}),
        ({"a": 3, "b": 12, "c": 30}, {OTHERS: 15, "c": 30}),
        ({"a": 3, "b": 2}, {OTHERS: 5}),
    ],
)
def test_no_small_group_is_left_over_by_subtraction(sizes, shown):
    assert pooled(*column(sizes), 10).value_counts().to_dict() == shown


def test_a_row_with_two_comments_is_one_response():
    groups, rows = column({"a": 12, "b": 40, "c": 60})
    assert set(pooled(groups, rows // 2, 10)) == {OTHERS, "c"}


@given(st.lists(st.integers(1, 20)))
def test_runs_cover_every_month_and_none_is_small(sizes):
    found = runs(sizes, 10)
    assert [at for run in found for at in run] == list(range(len(sizes) * (sum(sizes) >= 10)))
    assert all(sum(sizes[at] for at in run) >= 10 for run in found)


def test_a_small_month_joins_its_neighbour():
    found = periods({"2026-01": 2, "2026-02": 10, "2026-03": 10, "2026-04": 4, "2026-05": 11})
    assert found["period"].tolist() == ["Jan 2026 to Feb 2026", "Mar 2026 to Apr 2026", "May 2026"]


@pytest.mark.parametrize(
    ("last", "complete"),
    [
        ({"2026-03-27": 190}, [True]),
        ({"2026-03-27": 35}, [True]),
        ({"2026-03-04": 190}, [False]),
        ({"2026-03-27": 12}, [False]),
        ({"2026-03-27": 190, "2062-03-01": 1}, [True]),
    ],
)
def test_a_closing_month_is_incomplete_if_it_stops_early_or_is_a_trickle(last, complete):
    assert (
        periods({"2026-01-30": 200, "2026-02-27": 200, **last})["complete"][2:].tolist() == complete
    )


def test_a_pooled_period_is_drawn_across_its_months():
    found = periods({"2026-01": 4, "2026-02": 4, "2026-03": 4, "2026-04": 12})
    series = found.assign(group="", share=0.2, centre=0.2, lower_limit=0, upper_limit=1)
    first, second = control_charts(series, found, ticks=3)[""]["points"]
    assert (first.left, first.x, first.right, second.x) == (0, 37.5, 75, 87.5)
