"""All that a graph is built from, besides its comments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from graphnlp.graph.snapshot import Snapshot
from graphnlp.model.base import Base
from graphnlp.tables.columns import Columns
from graphnlp.text.settings import TextSettings


@dataclass(frozen=True)
class Recipe:
    settings: TextSettings
    columns: Columns
    base: Base | None = None
    kinds: Mapping[str, str] = field(default_factory=dict)
    """The kinds of question that the user gave."""

    @classmethod
    def of(cls, graph: Snapshot) -> Self:
        header = graph.header
        return cls(header.settings, header.columns, Base.kept_in(graph), header.kinds)

    def __str__(self) -> str:
        """What a graph's version depends on."""
        parts = self.settings, self.base and self.base.summary.version, dict(self.kinds)
        return "".join(repr(part) for part in parts if part)
