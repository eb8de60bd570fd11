import numpy as np
import pandas as pd
import pytest
from scipy import stats

from graphnlp.report import shares


def wards(counts):
    rows = [
        (ward, "complaint" if i < hits else "praise")
        for ward, (hits, size) in counts.items()
        for i in range(size)
    ]
    comments = pd.DataFrame(rows, columns=["group", "label"]).assign(score="")
    table = shares.shares(comments, "group", "complaint")
    overall = table["hits"].sum() / table["comments"].sum()
    return table.assign(standing=shares.standings(table, overall))


def test_a_share_has_wilsons_interval():
    (row,) = wards({"A": (3, 17)}).to_dict("records")
    assert (row["low"], row["high"]) == pytest.approx((0.0619, 0.4103), abs=1e-4)


@pytest.mark.parametrize(("n", "p"), [(10, 0.05), (37, 0.3), (400, 0.9), (20, 0), (20, 1)])
def test_the_funnel_is_an_exact_binomial_test(n, p):
    k, (low, high) = np.arange(n + 1), shares.funnel_limits(n, p, 0.002)
    assert ((k / n < low) == (stats.binom.cdf(k, n, p) < 0.001)).all()
    assert ((k / n > high) == (stats.binom.sf(k - 1, n, p) < 0.001)).all()


def test_a_small_ward_with_the_worst_share_does_not_stand_out():
    table = wards({"Ward 10": (6, 10), "Ward 2": (100, 200), "Ward 3": (600, 2000)})
    assert table["group"].tolist() == ["Ward 2", "Ward 3", "Ward 10"]
    assert table["standing"].tolist() == [shares.HIGHER, shares.UNCLEAR, shares.UNCLEAR]


def test_a_thousand_alike_groups_raise_no_alarm():
    hits = np.random.default_rng(0).binomial(60, 0.3, 1000)
    table = wards({f"Ward {i}": (k, 60) for i, k in enumerate(hits)})
    assert set(table["standing"]) == {shares.UNCLEAR}
