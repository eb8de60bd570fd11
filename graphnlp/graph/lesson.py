"""A lesson: one comment that a person has put right."""

import json
from dataclasses import dataclass, field
from typing import Any

from graphnlp.graph.format_1 import upgraded_lesson

_ENCODER = json.JSONEncoder(default=vars)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    text: str
    question: str = ""
    label: str | None = None
    topics: list[str] | None = None
    """All the comment's topics, if the lesson is about them."""
    ratings: dict[str, int] = field(default_factory=dict)
    flags: dict[str, bool] = field(default_factory=dict)
    """Those that it has, and those that it has not."""
    phrase: str | None = None
    """The words that matter, if the teacher named them."""
    phrases: list[str] = field(default_factory=list)
    """Those by which the lesson carries over to other comments."""
    corrects_label: bool = True
    """If the graph gives this label by itself, the label does not carry over."""
    wording: str = ""
    """A digest of its words, which any other typing of them shares."""
    round: int = 0
    """Which act of teaching this was. The last is the one to undo."""
    earlier: "Lesson | None" = None
    """The lesson that this one amends."""


def lesson_to_json(lesson: Lesson) -> str:
    return _ENCODER.encode(lesson)


def lessons_from_json(text: str) -> list[Lesson]:
    return list(map(_lesson, json.loads(text)))


def _lesson(fields: dict[str, Any]) -> Lesson:
    earlier = fields.pop("earlier", None)
    return Lesson(**upgraded_lesson(fields), earlier=earlier and _lesson(earlier))
