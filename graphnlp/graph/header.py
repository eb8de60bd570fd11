"""What a graph says about itself."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from graphnlp.errors import StoreError
from graphnlp.graph.format_1 import upgraded_header
from graphnlp.graph.heads import Head
from graphnlp.graph.topic_rules import TopicRule
from graphnlp.tables.columns import Columns
from graphnlp.text.settings import TextSettings
from graphnlp.text.word_lists import WordLists

FORMAT = 2


@dataclass(frozen=True)
class BaseSummary:
    name: str
    version: str
    totals: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Header:
    version: str
    """A digest of the training comments and the settings."""
    comments: int
    nodes: int
    phrases: list[int]
    """How many there are of each length, from one word."""
    totals: dict[str, int]
    """The number of training comments with each label, in the order of every table of counts."""
    questions: list[str]
    heads: list[Head]
    rare_topics: dict[str, int] = field(default_factory=dict)
    """Topics with too few comments to learn from."""
    settings: TextSettings
    columns: Columns
    exported: bool = False
    """Whether the comments and the rare phrases have been left out, for sharing."""
    followed: str = ""
    """The label that thresholds, plots and reports are for, unless another is named."""
    only_english: bool = False
    """Whether nearly every training comment is, so that others get no verdict."""
    grammar: WordLists = field(default_factory=dict)
    """The markers of grammar, if what the graph predicts is a sentiment in English."""
    kinds: dict[str, str] = field(default_factory=dict)
    """The kinds of question that the user gave."""
    kinds_found: dict[str, str] = field(default_factory=dict)
    """Those that were told from a question's answers."""
    base: BaseSummary | None = None
    """The graph that this one started from, of which it holds a copy."""
    topic_rules: list[TopicRule] = field(default_factory=list)
    taught_labels: list[str] = field(default_factory=list)
    """Those that only lessons have. They come last."""

    @property
    def labels(self) -> list[str]:
        return list(self.totals)

    @property
    def topics(self) -> list[str]:
        return [head.name for head in self.heads_of("topic")]

    @property
    def has_topics(self) -> bool:
        """Even if each is too rare to learn."""
        return bool(self.topics or self.columns.topics)

    def heads_of(self, kind: str) -> list[Head]:
        return [head for head in self.heads if head.kind == kind]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = upgraded_header(json.loads(text))
        columns: dict[str, Any] = {
            role: tuple(value) if isinstance(value, list) else value
            for role, value in fields.pop("columns").items()
        }
        base = fields.pop("base", None)
        return cls(
            base=base and BaseSummary(**base),
            heads=[Head(**head) for head in fields.pop("heads")],
            topic_rules=[TopicRule(**rule) for rule in fields.pop("topic_rules", ())],
            settings=TextSettings(**fields.pop("settings")),
            columns=Columns(**columns),
            **fields,
        )


def check_format(found: int, place: str) -> None:
    if not 1 <= found <= FORMAT:
        raise StoreError(
            f"{place} is in format {found}, and this release reads formats 1 to {FORMAT}. "
            "Upgrade graphnlp to open it."
        )
