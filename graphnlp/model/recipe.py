"""All that a graph is built from, besides its comments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.topic_rules import TopicRule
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
    topic_rules: Sequence[TopicRule] = ()

    @classmethod
    def of(cls, graph: Snapshot) -> Self:
        header, base = graph.header, Base.kept_in(graph)
        return cls(header.settings, header.columns, base, header.kinds, header.topic_rules)

    def __str__(self) -> str:
        """What a graph's version depends on. Each topic rule changes it further."""
        parts = self.settings, self.base and self.base.summary.version, dict(self.kinds)
        return "".join(repr(part) for part in parts if part)
