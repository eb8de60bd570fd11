"""Pooling small groups and months, so that no figure or list can be traced to one of them.

Blanking a small group's figures would not do: the total less the others gives them back.
"""

from collections.abc import Sequence

import pandas as pd

NOT_GIVEN, OTHERS = "Not given", "Other (pooled)"


def pooled(values: "pd.Series[str]", responses: "pd.Series[int]", least: int) -> "pd.Series[str]":
    """Small groups become one. While that is small too, the next smallest joins it."""
    if (values == "").all():
        return values
    values = values.replace("", NOT_GIVEN)
    sizes = responses.groupby(values).nunique().sort_values(kind="stable")
    small = int((sizes < least).sum())
    if sizes.index[:small].tolist() == [NOT_GIVEN]:
        return values.replace(NOT_GIVEN, "")  # a few blanks have no name to hide
    while 0 < small < len(sizes) and sizes.iloc[:small].sum() < least:
        small += 1
    return values.mask(values.isin(sizes.index[:small]), OTHERS)


def runs(sizes: Sequence[int], least: int) -> list[range]:
    """Consecutive places that together reach `least`; none, if they all fall short.

    They are formed from the end, so that the latest stands alone whenever it can.
    """
    found, stop, size = [], len(sizes), 0
    for place in reversed(range(len(sizes))):
        size += sizes[place]
        if size >= least:
            found.append(range(place, stop))
            stop, size = place, 0
    if found:
        found[-1] = range(found[-1].stop)
    return found[::-1]
