"""What clients send, and the answers that are no library type already."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from graphnlp.explore.matched_phrases import MatchedPhrase
from graphnlp.methods.registry import DEFAULT_METHOD
from graphnlp.text.units import Scope
from graphnlp.verdicts.verdict import Verdict

Text = Annotated[str, Field(max_length=100_000, examples=["Kind nurses but the food was cold"])]
Name = Annotated[str, Field(max_length=1_000)]
Texts = Annotated[list[Text], Field(max_length=50_000)]
Cell = Annotated[str, Field(max_length=100_000)] | int | float | None
Row = Annotated[dict[Name, Cell], Field(min_length=1)]


def _example(**fields: Any) -> ConfigDict:
    """What the docs offer to send."""
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Body(BaseModel):
    """A misspelt field is refused, since ignoring it would change the answer in silence."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Choices(Body):
    method: Name = DEFAULT_METHOD
    scope: Scope = "review"
    threshold: float | None = Field(None, ge=0, le=1)
    """Choose the `positive` label whenever it is at least this likely."""
    positive: Name | None = None


class OneText(Body):
    text: Text


class Comment(Choices, OneText):
    model_config = _example(text="The nurses were kind")

    context: Name | None = None
    """The survey question that the comment answers."""
    features: dict[Name, Name] | None = None


class CommentToExplain(Comment):
    examples: int = Field(2, ge=0, le=20)
    """Training comments to return for each of the strongest pieces of evidence."""


class Comments(Choices):
    model_config = _example(texts=["The nurses were kind", "The food was cold"])

    texts: Texts
    context: Name | list[Name | None] | None = None
    """One question for all the texts, or one for each."""
    features: dict[Name, Name | list[Name | None]] | None = None


class Questions(Body):
    model_config = _example(questions=["What could we do better?"])

    questions: list[Name] = Field(max_length=100)


class Correction(OneText):
    model_config = _example(text="", label="")  # blank, so that trying it stores nothing

    label: Name | None = None
    context: Name | None = None
    phrase: Name | None = None
    """The words of the comment that matter."""
    topics: list[Name] | None = None
    """All the comment's topics."""
    ratings: dict[Name, int] | None = None
    flags: list[Name] | None = None
    """Flags to raise. A new name adds a flag."""
    dismiss: list[Name] | None = None
    """Flags not to raise."""


class Rows(Body):
    model_config = _example(rows=[])  # so that trying it stores nothing

    rows: list[Row] = Field(min_length=1)
    """Each has the columns that the graph was trained with: {"text": "...", "label": "..."}."""


class MatrixTexts(Body):
    model_config = _example(texts=["The food was cold"], min_comments=20)

    texts: Texts
    min_comments: int = Field(2, ge=1, le=1 << 31)
    columns: list[Name] | None = None
    """Those of an earlier answer, to keep them."""


class Phrase(Body):
    model_config = _example(phrase="the nurses")

    phrase: Name
    limit: int = Field(12, ge=0, le=10_000)
    """The most children to return, and the most descendants."""


@dataclass
class Problem:
    detail: str


@dataclass
class Health:
    status: str


@dataclass
class Summary:
    comments: int
    phrases: int
    lessons: int
    labels: dict[str, int]
    questions: list[str]
    topics: list[str]
    ratings: dict[str, list[str]]
    features: list[str]


@dataclass
class Notes:
    notes: list[str]


@dataclass
class Verdicts:
    verdicts: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Explanation(Verdict):
    examples: dict[str, list[dict[str, str]]]


@dataclass
class Added:
    read: int
    used: int
    set_aside: dict[str, int]
    comments: int


@dataclass
class Phrases:
    phrases: list[MatchedPhrase]


@dataclass
class SparseRows:
    """The parts of a compressed sparse row matrix."""

    columns: list[str]
    shape: list[int]
    data: list[int]
    indices: list[int]
    indptr: list[int]
