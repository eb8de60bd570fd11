import pandas as pd
import pytest

from graphnlp.report.pooling import OTHERS, pooled_groups, pooled_months


def column(sizes):
    values = pd.Series([name for name, size in sizes.items() for _ in range(size)])
    return values, pd.Series(values.index)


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
    assert pooled_groups(*column(sizes), 10).value_counts().to_dict() == shown


def test_a_row_with_two_comments_is_one_response():
    groups, rows = column({"a": 12, "b": 40, "c": 60})
    assert set(pooled_groups(groups, rows // 2, 10)) == {OTHERS, "c"}


def test_a_small_month_joins_its_neighbour():
    dates, rows = column({"2026-01": 2, "2026-02": 10, "2026-03": 10, "2026-04": 11, "2026-05": 1})
    periods = pooled_months(pd.to_datetime(dates), rows, 10)["period"].value_counts().to_dict()
    assert periods == {"Jan 2026 to Feb 2026": 12, "Mar 2026": 10, "Apr 2026 to May 2026": 12}
