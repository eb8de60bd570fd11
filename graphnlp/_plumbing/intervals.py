"""How uncertain a share is."""

from scipy import stats


def wilson_interval(hits: int, total: int) -> tuple[float, float]:
    """The 95% interval of the share `hits / total`."""
    low, high = stats.binomtest(hits, total).proportion_ci(method="wilson")
    return float(low), float(high)
