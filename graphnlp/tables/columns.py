"""Which columns of a user's table hold what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Headings = str | Sequence[str] | None
LONGEST_COMMENT = 1_000_000
"""In bytes."""
MOST_CLASSES = 200
"""Of labels, and likewise of topics."""
ORIGINAL = "was_"
"""Begins the heading of a workbook's hidden column, which keeps results as they were written."""


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Column headings by role. A role left empty takes its default heading, or is not used."""

    text: tuple[str, ...] = ()
    """Several text columns give several comments a row, each with its heading as the question."""
    label: str | None = None
    context: str | None = None
    id: str | None = None
    topics: tuple[str, ...] = ()
    """One column of topics joined by a vertical bar, or one column a topic."""
    ratings: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    score: str | None = None
    """A tick box, which hints at the label of a comment that has none."""
    label_map: Mapping[str, str] = field(default_factory=dict)
    """A label cell's value to its label; an empty label sets the row aside, as for don't-know."""


def columns_named(
    *,
    text: Headings = None,
    label: str | None = None,
    context: str | None = None,
    id: str | None = None,
    topics: Headings = None,
    ratings: Headings = None,
    features: Headings = None,
    score: str | None = None,
    label_map: Mapping[Any, str] | None = None,
) -> Columns:
    return Columns(
        text=_tuple(text),
        label=_name(label),
        context=_name(context),
        id=_name(id),
        topics=_tuple(topics),
        ratings=_tuple(ratings),
        features=_tuple(features),
        score=_name(score),
        label_map={str(value): name for value, name in (label_map or {}).items()},
    )


def _tuple(headings: Headings) -> tuple[str, ...]:
    if headings is None:
        return ()
    return (str(headings),) if isinstance(headings, str | int) else tuple(map(str, headings))


def _name(heading: str | None) -> str | None:
    """A DataFrame's headings may be numbers."""
    return None if heading is None else str(heading)
