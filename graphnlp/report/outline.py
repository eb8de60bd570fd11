"""What the user asks of a report."""

from dataclasses import dataclass

from graphnlp.tables.dates import Order


@dataclass(frozen=True, kw_only=True)
class Outline:
    title: str = "Feedback report"
    date: str | None = None
    """The column of dates."""
    date_order: Order | None = None
    by: str | None = None
    """The column of groups to compare, such as wards."""
    min_group: int = 10
    """No group, month or topic is shown by itself unless this many rows are in it."""
    mask: bool = True
