"""Turning a person's correction into a lesson."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from graphnlp.errors import InputError, LessonError
from graphnlp.graph.header import Header
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.tables.values import index_of
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.reader import Reader
from graphnlp.text.tokens import MARK
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import cue_name

_LONGEST_TELLING = 4


def with_new_lessons(graph: Snapshot, new: Sequence[Lesson]) -> list[Lesson]:
    """The graph's lessons and these. One with the same words and question amends the earlier."""
    batch, lessons = _read(graph, [*graph.lessons, *new]), list(graph.lessons)
    for number, lesson in enumerate(new):
        try:
            if lesson.phrase:
                _require_phrase(batch, len(lessons), lesson.phrase)
            lessons.append(_checked(lesson, graph.header))
        except InputError as error:
            raise LessonError(str(error), number) from None
    if batch.reader.blank(batch.tokens, Units.of(batch.tokens)).any():
        raise InputError("A lesson needs a comment with words in it.")
    merged: dict[tuple[int, str], Lesson] = {}
    for key, lesson in zip(_keys(batch, lessons), lessons, strict=True):
        merged[key] = _amended(merged.pop(key, lesson), lesson)
    kept = [lesson for lesson in merged.values() if lesson in graph.lessons]
    return kept + with_telling_phrases(graph, [m for m in merged.values() if m not in kept])


def count_overruled(graph: Snapshot, lessons: Sequence[Lesson]) -> int:
    """How many lessons have a later one with the same words and question, and another label."""
    labelled = [lesson for lesson in lessons if lesson.label]
    labels = list(zip(_keys(_read(graph, labelled), labelled), labelled, strict=True))
    last = dict(labels)
    return sum(lesson.label != last[key].label for key, lesson in labels)


def with_lessons(graph: PhraseGraph, lessons: Sequence[Lesson]) -> PhraseGraph:
    """A graph that has just been built, with the lessons of the one that it follows."""
    return graph.with_lessons(with_telling_phrases(graph, lessons))


def with_telling_phrases(graph: Snapshot, lessons: Sequence[Lesson]) -> list[Lesson]:
    """A lesson carries over by the phrase that its teacher named, or else by its telling pairs.

    Those are its neighbouring content words that no training comment with another label has.
    """
    batch = _read(graph, lessons)
    return [
        replace(lesson, telling=[lesson.phrase] if lesson.phrase else _pairs(batch, text, lesson))
        for text, lesson in enumerate(lessons)
    ]


def _read(graph: Snapshot, lessons: Iterable[Lesson]) -> Batch:
    texts = [lesson.text for lesson in lessons]
    reader = Reader(graph.header.settings, graph.vocabulary, as_spelt=texts)
    return Batch(graph, reader, Inputs.of(texts), evidence=True)


def _keys(batch: Batch, lessons: Sequence[Lesson]) -> list[tuple[int, str]]:
    """Each lesson's words and question, however they were typed."""
    wordings = Units.of(batch.tokens).fingerprints(batch.tokens, len(batch.tokens)).tolist()
    return list(zip(wordings, (cue_name("question", e.question) for e in lessons), strict=True))


def _checked(lesson: Lesson, header: Header) -> Lesson:
    """With its label, topics and ratings spelt as the graph spells them."""
    if not lesson.label and lesson.topics is None and not lesson.ratings:
        raise InputError("A lesson needs a label, topics or a rating.")
    labels, topics = header.labels, [head.name for head in header.heads_of("topic")]
    aspects, ratings = header.heads_of("rating"), {}
    for aspect, rating in lesson.ratings.items():
        head = aspects[index_of(aspect, [head.name for head in aspects], "rating column")]
        ratings[head.name] = int(head.classes[head.class_named(str(rating))])
    return replace(
        lesson,
        label=labels[index_of(lesson.label, labels, "label")] if lesson.label else None,
        topics=lesson.topics and [topics[index_of(t, topics, "topic")] for t in lesson.topics],
        ratings=ratings,
    )


def _amended(earlier: Lesson, later: Lesson) -> Lesson:
    return replace(
        later,
        label=later.label or earlier.label,
        topics=earlier.topics if later.topics is None else later.topics,
        ratings=earlier.ratings | later.ratings,
        phrase=later.phrase or (earlier.phrase if later.label in (None, earlier.label) else None),
    )


def _require_phrase(batch: Batch, text: int, phrase: str) -> None:
    own = batch.tokens.words[Units.of(batch.tokens).tokens_of(text)]
    if not len(PhraseSet(batch.reader.phrases([phrase])).find(own).starts):
        raise InputError("The phrase is not in the comment. Give some of its words, in a row.")


def _pairs(batch: Batch, text: int, lesson: Lesson) -> list[str]:
    tokens, (walk, _, counts) = batch.tokens, batch.matches
    assert counts is not None
    others = [label != lesson.label for label in [*batch.graph.header.labels, ""]]
    own = slice(*tokens.offsets[text : text + 2])
    content = (own.start + np.flatnonzero(tokens.is_content[own])).tolist()
    return [
        " ".join(batch.reader.forms[form] for form in tokens.forms[first : last + 1])
        for first, last in pairwise(content)
        if last - first < _LONGEST_TELLING
        and not (tokens.flags[first:last] & MARK).any()
        and not counts[walk.phrases[last - first][last], others].any()
    ]
