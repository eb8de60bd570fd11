"""A lesson: one comment that a person has put right."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field


@dataclass(frozen=True, kw_only=True)
class Lesson:
    text: str
    question: str = ""
    label: str | None = None
    topics: list[str] | None = None
    """All the comment's topics, if the lesson is about them."""
    ratings: dict[str, int] = field(default_factory=dict)
    phrase: str | None = None
    """The words that matter, if the teacher named them."""
    telling: list[str] = field(default_factory=list)
    """The phrases by which the lesson carries over to other comments."""


def lessons_to_json(lessons: Iterable[Lesson]) -> str:
    return json.dumps([asdict(lesson) for lesson in lessons])


def lessons_from_json(text: str) -> list[Lesson]:
    return [Lesson(**fields) for fields in json.loads(text)]
