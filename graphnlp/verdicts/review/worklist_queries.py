"""Filtering, counting and ordering the comments of a worklist."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.flags.names import FLAGS, URGENT
from graphnlp.verdicts.review.doubtful import doubtful
from graphnlp.verdicts.review.result_cells import listed
from graphnlp.verdicts.verdict import Span

Order = Literal["flagged", "doubtful", "file"]
FACETS = "label", "topic", "flag", "group", "question"
_PICKS = 100
"""After so many of those most worth a label, the rest follow from the least sure."""
_LISTS = "topic", "flag"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, kw_only=True)
class Query:
    """Each facet is a name, or "" for the comments that have none, or None for all."""

    label: str | None = None
    topic: str | None = None
    flag: str | None = None
    group: str | None = None
    question: str | None = None
    words: str = ""
    """Each must be in the comment, in any case. Those in double quotes must be in a row."""
    changed: bool = False
    """Only the comments whose verdict has changed since the file was opened."""
    order: Order = "flagged"


@dataclass(frozen=True)
class Found:
    comments: list[int]
    """By number, in order."""
    counts: dict[str, dict[str, int]]
    """For each facet, how many would be found with each of its names."""
    totals: dict[str, dict[str, int]]
    """This and the rest are of the whole file."""
    total: int
    urgent: int
    changed: int


def find(rows: pd.DataFrame, query: Query, followed: str) -> Found:
    """`rows` has `text`, `probability`, `margin` and `changed`, and the `FACETS` as categories."""
    kept = _holding(rows["text"], query.words) & (rows["changed"].to_numpy() | (not query.changed))
    matches = {facet: _matching(rows, facet, getattr(query, facet)) for facet in FACETS}

    def passing(but: str = "") -> Bools:
        return np.all([kept, *(match for facet, match in matches.items() if facet != but)], axis=0)

    return Found(
        _ordered(rows[passing()], query.order, followed),
        {facet: _counts(rows[facet][passing(but=facet)], facet) for facet in FACETS},
        totals={facet: _counts(rows[facet], facet) for facet in FACETS},
        total=len(rows),
        urgent=int((_urgency(rows) < len(URGENT)).sum()),
        changed=int(rows["changed"].sum()),
    )


def _ordered(rows: pd.DataFrame, order: Order, followed: str) -> list[int]:
    """Ties keep the file's order."""
    sureness = rows["probability"].fillna(0.5).to_numpy()
    if order == "flagged":
        blame = np.where(rows["label"] == followed, sureness, 1 - sureness)
        rows = rows.iloc[np.lexsort((-blame, -rows["margin"].to_numpy(), _urgency(rows)))]
    elif order == "doubtful":
        rows = rows.iloc[np.argsort(sureness, kind="stable")]
        picks = doubtful(rows.rename(columns={"label": "predicted"}), _PICKS).index
        return [*picks.tolist(), *rows.index.drop(picks).tolist()]
    return rows.index.tolist()


def _urgency(rows: pd.DataFrame) -> Ints:
    """The place of each comment's gravest flag. The user's own follow, and then no flag."""
    cells, places = rows["flag"].cat, {flag: place for place, flag in enumerate(FLAGS)}
    gravest = [
        min((places.get(flag, len(FLAGS)) for flag in listed(cell)), default=len(FLAGS) + 1)
        for cell in cells.categories
    ]
    return np.array(gravest, np.int64)[cells.codes]


def _names(cell: str, facet: str) -> list[str]:
    return (listed(cell) or [""]) if facet in _LISTS else [cell]


def _matching(rows: pd.DataFrame, facet: str, name: str | None) -> Bools:
    cells = rows[facet].cat
    fits = [name is None or name in _names(cell, facet) for cell in cells.categories]
    return np.array(fits, np.bool_)[cells.codes]


def _counts(cells: "pd.Series[str]", facet: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for cell, count in cells.value_counts().items():
        counts.update(dict.fromkeys(_names(str(cell), facet), count))
    return dict((+counts).most_common())


def _holding(texts: "pd.Series[str]", words: str) -> Bools:
    kept = np.ones(len(texts), np.bool_)
    for term in _terms(words):
        kept[kept] = texts[kept].str.contains(term, regex=False).to_numpy(np.bool_)
    return kept


def places_of(words: str, text: str) -> list[Span]:
    """Where a search finds them in a comment."""
    patterns = (r"\s+".join(map(re.escape, term.split())) for term in _terms(words))
    straight = text.translate(_STRAIGHT)
    return [found.span() for each in patterns for found in re.finditer(each, straight, re.I)]


def _terms(words: str) -> list[str]:
    parts = searchable(words).split('"')
    return [term for part in parts[::2] for term in part.split()] + [
        part.strip() for part in parts[1::2] if part.strip()
    ]


def searchable(text: str) -> str:
    """Case, line breaks and curly quotes make no difference to a search."""
    return " ".join(text.lower().translate(_STRAIGHT).split())
