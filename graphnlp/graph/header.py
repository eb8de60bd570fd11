"""What a graph says about itself."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from graphnlp.errors import StoreError
from graphnlp.graph.heads import Head
from graphnlp.tables.columns import Columns
from graphnlp.text.settings import TextSettings

FORMAT = 1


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

    @property
    def labels(self) -> list[str]:
        return list(self.totals)

    def heads_of(self, kind: str) -> list[Head]:
        return [head for head in self.heads if head.kind == kind]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        columns: dict[str, Any] = {
            role: tuple(value) if isinstance(value, list) else value
            for role, value in fields.pop("columns").items()
        }
        return cls(
            heads=[Head(**head) for head in fields.pop("heads")],
            settings=TextSettings(**fields.pop("settings")),
            columns=Columns(**columns),
            **fields,
        )


def check_format(found: int, place: str) -> None:
    if found != FORMAT:
        raise StoreError(
            f"{place} is in format {found}, and this release reads format {FORMAT}. "
            "Upgrade graphnlp to open it."
        )
