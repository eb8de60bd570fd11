"""Letting a lesson bring a label or a topic that the graph lacks, unless it looks like a typo."""

from dataclasses import replace
from difflib import get_close_matches

from graphnlp.errors import InputError, NewNameError
from graphnlp.graph.header import Header
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.taught_classes import header_for
from graphnlp.graph.topic_rules import final_name, new_name, same_name
from graphnlp.tables.columns import MOST_CLASSES

Allowed = bool | list[str]
"""Whether any new name may be taken, or else which."""

_ALIKE = 0.85
"""A new topic whose name is this much like another's may be a typo."""


def admitting(lesson: Lesson, header: Header, *, allow_new: Allowed) -> tuple[Lesson, Header]:
    """The lesson with any renamed topic's new name, and a header that has all that it names."""
    label = lesson.label
    if label and header.labels and not _is_among(label, header.labels):
        if not _allows(allow_new, label):
            raise _doubt("label", label, _nearest(label, header.labels, 0), header.labels)
        label = new_name(label, "label")
    topics = lesson.topics and list(
        dict.fromkeys(_topic(each, header, allow_new) for each in lesson.topics)
    )
    lesson = replace(lesson, label=label, topics=topics)
    header = header_for(header, [*taught_in(header), lesson])
    if max(len(header.labels), len(header.topics)) > MOST_CLASSES:
        raise InputError(f"A graph has at most {MOST_CLASSES} labels, and as many topics.")
    return lesson, header


def taught_in(header: Header) -> list[Lesson]:
    """Stand-ins for the lessons that brought a graph its taught labels and topics."""
    topics = Lesson(text="", topics=[head.name for head in header.heads if head.is_taught])
    return [topics, *(Lesson(text="", label=label) for label in header.taught_labels)]


def _topic(typed: str, header: Header, allow_new: Allowed) -> str:
    for name in typed, final_name(typed, header.topic_rules):
        if _is_among(name, header.topics):
            return name
    if not _allows(allow_new, typed) and (near := _nearest(typed, header.topics, _ALIKE)):
        raise _doubt("topic", typed, near, header.topics)
    name = new_name(typed, "topic")
    return next((rare for rare in header.rare_topics if same_name(rare, name)), name)


def _allows(allowed: Allowed, name: str) -> bool:
    return allowed if isinstance(allowed, bool) else _is_among(name, allowed)


def _doubt(what: str, name: str, nearest: str, names: list[str]) -> NewNameError:
    message = (
        f"The graph has no such {what}. It has: {', '.join(names)}. The nearest is '{nearest}'. "
        f"To add a new {what}, give --yes (in Python, allow_new=True)."
    )
    return NewNameError(message, what, name, nearest)


def _is_among(name: str, names: list[str]) -> bool:
    return any(same_name(name, each) for each in names)


def _nearest(typed: str, names: list[str], cutoff: float) -> str:
    lower = {name.casefold(): name for name in names}
    return next((lower[n] for n in get_close_matches(typed.casefold(), lower, 1, cutoff)), "")
