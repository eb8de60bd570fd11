"""How uncertain a share is."""

from statistics import NormalDist

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints


def wilson_interval(k: int | Ints, n: int | Ints) -> Floats:
    """The lower and upper ends of the 95% interval of each share k / n."""
    z = NormalDist().inv_cdf(0.975)
    middle, reach = k + z**2 / 2, z * np.sqrt(k * (n - k) / n + z**2 / 4)
    ends: Floats = np.array([middle - reach, middle + reach]) / (n + z**2)
    return ends.round(12).clip(0, 1)
