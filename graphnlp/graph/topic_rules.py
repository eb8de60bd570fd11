"""What a user has decided about a graph's topics. Every build applies these rules, in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from graphnlp.errors import InputError
from graphnlp.graph.lesson import Lesson
from graphnlp.tables.values import tidy, value_key

_LONGEST_NAME = 100


@dataclass(frozen=True)
class TopicRule:
    """One that names a topic which a graph lacks does nothing, unless it adds the topic."""

    action: Literal["add", "rename", "remove"]
    topic: str
    to: str = ""
    """The new name. If a topic has it already, the two are merged."""
    words: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    hints: dict[str, float] = field(default_factory=dict)
    """The starter's words for the same subject, kept here since the starter may change."""


def same_name(one: str, other: str) -> bool:
    return value_key(one) == value_key(other)


def final_name(topic: str, rules: Iterable[TopicRule]) -> str:
    """What the rules make of a topic: "" if they remove it."""
    for rule in rules:
        if rule.action != "add" and same_name(rule.topic, topic):
            topic = rule.to
    return topic


def lesson_after(lesson: Lesson, rule: TopicRule) -> Lesson:
    topics = lesson.topics and [final_name(topic, [rule]) for topic in lesson.topics]
    return replace(
        lesson,
        topics=topics and list(dict.fromkeys(filter(None, topics))),
        earlier=lesson.earlier and lesson_after(lesson.earlier, rule),
    )


def new_name(typed: str, what: str) -> str:
    """A name for a topic or a label, which must survive being joined to others in a cell."""
    name = tidy(typed)
    if not (any(map(str.isalnum, name)) and name.isprintable()) or "|" in name:
        raise InputError(f"A {what}'s name needs a letter or a digit, and no vertical bar.")
    if len(name) > _LONGEST_NAME:
        raise InputError(f"A {what}'s name may have at most {_LONGEST_NAME} characters.")
    return name
