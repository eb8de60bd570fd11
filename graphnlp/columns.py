"""Which columns of a user's table hold what."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
    label_map: Mapping[str, str] = field(default_factory=dict)
    """A label cell's value to its label; an empty label sets the row aside, as for don't-know."""
