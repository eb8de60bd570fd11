"""What changed: everyone, each group, each topic, and each topic in a group, against its own past.

Each is a quasi-binomial likelihood-ratio test. The chance of a false alarm is shared out among
all of them (Bonferroni), and is measured by benchmarks/changes.py.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr, xlogy

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.report.comments import Comments

CHANCE = 0.05
BASELINE = 12
"""The most periods that count as the past."""
_WINDOWS = {1: 0.8, 3: 0.2}
"""How many of the latest periods are tested together, with their part of the chance."""
_PARTS = {"everyone": 1, "group": 4, "topic": 2, "topic in a group": 3}
_RECENT = 6
"""A small group's latest period may reach back over this many of the report's."""
_FEWEST = 5
_EMPTY_CELL = 0.25
"""What a count of none is taken to be, since the test would make too much of it."""
_RANGE_OF_TWO = 1.128
"""The mean distance between two standard normal values."""
_BORROWED = 6
"""A series' spread is estimated as if it had this many more moving ranges, from its like."""
_COLUMNS = (
    *("group", "topic", "family", "window", "before", "after", "last"),
    *("hits_before", "comments_before", "hits_after", "comments_after"),
    *("last_share", "ranges", "steps"),
)


def comparisons(comments: Comments, positive: str, spans: pd.DataFrame) -> pd.DataFrame:
    """Every test, the surest first, with whether it found a `real` change.

    The past runs from period `before` up to `after`, and the present from there to `last`.
    """
    tests = pd.DataFrame(_tests(comments, positive, spans), columns=_COLUMNS)
    tests = tests.astype(dict.fromkeys(_COLUMNS[3:11], int) | dict.fromkeys(_COLUMNS[11:], float))
    before = tests["share_before"] = tests["hits_before"] / tests["comments_before"]
    after = tests["share_after"] = tests["hits_after"] / tests["comments_after"]
    tests["spread"] = _spread(tests)
    tests["p_value"] = 2 * ndtr(-np.sqrt(_deviance(tests)) / tests["spread"])
    # A blip that is over is no news.
    lasting = (tests["last_share"] - (before + after) / 2) * (after - before) > 0
    tests["real"] = lasting & (tests["p_value"] < _allowances(tests))
    for row, test in tests[tests["real"]].iterrows():
        tests.at[row, "real"] = not _is_due_to_mix(test, comments, positive)
    return tests.sort_values(["p_value", "group", "topic", "window"], ignore_index=True)


def _tests(comments: Comments, positive: str, spans: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    spans = spans[spans["last"] <= comments.latest]
    groups = pd.Index(spans["group"].unique())
    if len(groups) == 2:  # everyone is in the one group
        groups = groups[:1]
    judged, mentions = comments.judged, comments.mentions
    raised = mentions[mentions["label"] == positive]
    topics = ["", *sorted(raised["topic"].unique())]
    hits = pd.concat(
        [judged.loc[judged["label"] == positive, ["group", "when"]].assign(topic=""), raised]
    )
    sizes = _counts(judged[["group", "when"]].assign(topic=""), groups, [""], comments.latest)
    counts = _counts(hits, groups, topics, comments.latest)

    for number, (_, own) in enumerate(
        spans[spans["group"].isin(groups)].groupby("group", sort=False)
    ):
        group, firsts = groups[number], own["first"].to_numpy()
        if own["last"].iloc[-1] < comments.latest:
            continue
        [n], k = (np.add.reduceat(each[number], firsts, axis=1) for each in (sizes, counts))
        for window in _WINDOWS:
            if window < len(n) and firsts[-window] > comments.latest - _RECENT:
                past, now = slice(-window - BASELINE, -window), slice(-window, None)
                when = firsts[past][0], firsts[-window], comments.latest
                before, after = k[:, past].sum(1), k[:, now].sum(1)
                ranges = _moving_ranges(k[:, past], n[past])
                for t in np.flatnonzero(before + after >= _FEWEST):
                    family = list(_PARTS)[bool(group) + 2 * bool(t)]
                    tally = before[t], n[past].sum(), after[t], n[now].sum()
                    steps = ranges[t].sum(), ranges.shape[1]
                    yield group, topics[t], family, window, *when, *tally, k[t, -1] / n[-1], *steps


def _counts(rows: pd.DataFrame, groups: pd.Index, topics: list[str], latest: int) -> Ints:
    """By group, topic and period. The first group is everyone."""
    rows = rows[rows["when"].between(0, latest)]
    counts = np.zeros((len(groups) + 1, len(topics), latest + 1), np.int64)
    places = (
        groups.get_indexer(pd.Index(rows["group"])),
        pd.Index(topics).get_indexer(pd.Index(rows["topic"])),
    )
    np.add.at(counts, (*places, rows["when"]), 1)
    counts[0] = counts.sum(0)
    return counts


def _moving_ranges(hits: Ints, sizes: Ints) -> Floats:
    """From each period to the next, scaled so that chance alone makes them 1 on average."""
    share = (hits.sum(1, keepdims=True) + 0.5) / (sizes.sum() + 1)
    z = (hits - sizes * share) / np.sqrt(sizes * share * (1 - share))
    ranges: Floats = np.abs(np.diff(z)) / _RANGE_OF_TWO
    return ranges


def _spread(tests: pd.DataFrame) -> "pd.Series[float]":
    """How much more than chance a series has moved in the past: Laney's sigma, and at least 1."""
    alike = tests.groupby(["family", "window"])[["ranges", "steps"]].transform("sum")
    usual = (alike["ranges"] + 1) / (alike["steps"] + 1)
    own = (tests["ranges"] + _BORROWED * usual) / (tests["steps"] + _BORROWED)
    return own.clip(lower=1)


def _deviance(tests: pd.DataFrame) -> Floats:
    """The G statistic of each two-by-two table."""
    hits = tests[["hits_before", "hits_after"]].to_numpy(float)
    sizes = tests[["comments_before", "comments_after"]].to_numpy(float)
    hits = hits.clip(_EMPTY_CELL, sizes - _EMPTY_CELL)

    def likelihood(k: Floats, n: Floats) -> Any:
        return xlogy(k, k / n) + xlogy(n - k, 1 - k / n)

    gain = likelihood(hits, sizes).sum(1) - likelihood(hits.sum(1), sizes.sum(1))
    deviance: Floats = 2 * gain.clip(0)
    return deviance


def _allowances(tests: pd.DataFrame) -> "pd.Series[float]":
    """Each test's part of the chance. Thousands of topics in groups do not swamp a few groups."""
    weights = tests["window"].map(_WINDOWS).astype(float)
    weights *= tests["family"].map(_PARTS) / weights.groupby(tests["family"]).transform("sum")
    return CHANCE * weights / weights.sum()


def _is_due_to_mix(test: "pd.Series[Any]", comments: Comments, positive: str) -> bool:
    """Whether most of a change would follow from the new mix of groups and questions alone."""
    rows = comments.judged[["group", "question", "label", "when"]]
    rows = rows[rows["when"].between(test["before"], test["last"])]
    if test["group"]:
        rows = rows[rows["group"] == test["group"]]
    hit = rows["label"] == positive
    if test["topic"]:
        mentions = comments.mentions
        raised = (mentions["topic"] == test["topic"]) & (mentions["label"] == positive)
        hit = pd.Series(rows.index.isin(mentions.index[raised]), rows.index)
    past = rows["when"] < test["after"]
    usual = (
        hit.astype(float).where(past).groupby([rows["group"], rows["question"]]).transform("mean")
    )
    expected = usual[~past].fillna(test["share_before"]).mean()
    return bool(
        (expected - test["share_before"]) / (test["share_after"] - test["share_before"]) > 0.5
    )
