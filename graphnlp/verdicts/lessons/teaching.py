"""Turning a person's correction into a lesson."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from graphnlp.errors import InputError, LessonError, NewNameError
from graphnlp.flags.names import flag_named
from graphnlp.graph.header import Header
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.tables.values import index_of
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import cue_name
from graphnlp.verdicts.flagging import flag_names
from graphnlp.verdicts.lessons.new_classes import Allowed, admitting
from graphnlp.verdicts.lessons.phrases import read_lessons, with_phrases, with_wordings


def with_new_lessons(
    graph: Snapshot, new: Sequence[Lesson], *, allow_new: Allowed = False
) -> tuple[list[Lesson], list[Lesson]]:
    """The graph's other lessons, and these. One with the same words and question is amended."""
    old, this_round = graph.lessons, 1 + max((each.round for each in graph.lessons), default=0)
    if not all(each.wording for each in old):  # format 1 has none
        old = with_wordings(read_lessons(graph, old), old)
    batch = read_lessons(graph, new)
    if batch.reader.blank(batch.tokens, Units.of(batch.tokens)).any():
        raise InputError("A lesson needs a comment with words in it.")
    kept = dict(zip(map(_key, old), old, strict=True))
    taught: dict[tuple[str, str], Lesson] = {}
    flags, header = flag_names(graph.header, old), graph.header
    for number, lesson in enumerate(with_wordings(batch, new)):
        key = _key(lesson)
        try:
            if lesson.phrase:
                _require_phrase(batch, number, lesson.phrase)
            lesson = replace(lesson, flags=_spelt(lesson.flags, flags))
            lesson, header = admitting(lesson, header, allow_new=allow_new)
            lesson = replace(checked(lesson, header), round=this_round, earlier=kept.get(key))
        except NewNameError as error:
            error.number = number
            raise
        except InputError as error:
            raise LessonError(str(error), number) from None
        taught[key] = _amended(taught.pop(key, kept.get(key, lesson)), lesson)
    untouched = [lesson for key, lesson in kept.items() if key not in taught]
    if header.labels != graph.header.labels:
        graph = PhraseGraph.whole(graph).with_lessons([*untouched, *taught.values()])
    return untouched, with_phrases(graph, list(taught.values()))


def without_last_round(lessons: Sequence[Lesson]) -> tuple[list[Lesson], list[Lesson]]:
    """The lessons as they stood before the last were taught; and those last ones."""
    if not lessons:
        raise InputError("The graph has no lesson to undo.")
    last = max(each.round for each in lessons)
    undone = [each for each in lessons if each.round == last] if last else [lessons[-1]]
    rest = [each for each in lessons if each.round != last] if last else list(lessons[:-1])
    return rest + [each.earlier for each in undone if each.earlier], undone


def renumbered(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Without the gap that a forgotten lesson leaves among their rounds."""

    def rounds(lesson: Lesson | None) -> list[int]:
        return [lesson.round, *rounds(lesson.earlier)] if lesson else []

    def moved(lesson: Lesson) -> Lesson:
        earlier = lesson.earlier and moved(lesson.earlier)
        return replace(lesson, round=bisect_left(used, lesson.round), earlier=earlier)

    used = sorted({0}.union(*map(rounds, lessons)))
    return list(map(moved, lessons))


def count_overruled(graph: Snapshot, lessons: Sequence[Lesson]) -> int:
    """How many lessons have a later one with the same words and question, and another label."""
    labelled = [lesson for lesson in lessons if lesson.label]
    labelled = with_wordings(read_lessons(graph, labelled), labelled)
    last = {_key(lesson): lesson.label for lesson in labelled}
    return sum(lesson.label != last[_key(lesson)] for lesson in labelled)


def with_lessons(graph: PhraseGraph, lessons: Sequence[Lesson]) -> PhraseGraph:
    """A graph that has just been built, with the lessons of the one that it follows."""
    return graph.with_lessons(with_phrases(graph.with_lessons(list(lessons)), lessons))


def still_applying(lessons: Sequence[Lesson], header: Header) -> tuple[list[Lesson], Counter[str]]:
    """Each lesson less what a new graph has no place for; and how many lost each such thing."""
    kept, lost = [], Counter[str]()

    def fits(what: str, **part: Any) -> bool:
        try:
            checked(Lesson(text="", **part), header)
        except InputError:
            lost[what] += 1
            return False
        return True

    for lesson in lessons:
        label, topics = lesson.label, lesson.topics
        if label and not fits(f"the label '{label}'", label=label):
            label = None
        if topics:
            topics = [name for name in topics if fits(f"the topic '{name}'", topics=[name])] or None
        ratings = {
            name: stars
            for name, stars in lesson.ratings.items()
            if fits(f"the rating '{name}'", ratings={name: stars})
        }
        with suppress(InputError):  # nothing is left of it
            left = replace(lesson, label=label, topics=topics, ratings=ratings, earlier=None)
            kept.append(checked(left, header))
    return kept, lost


def _key(lesson: Lesson) -> tuple[str, str]:
    """Its words and its question, however they were typed."""
    return lesson.wording, lesson.question and cue_name("question", lesson.question)


def checked(lesson: Lesson, header: Header) -> Lesson:
    """With its label, topics and ratings spelt as the graph spells them."""
    if not lesson.label and lesson.topics is None and not (lesson.ratings or lesson.flags):
        raise InputError("A lesson needs a label, topics, a rating or a flag.")
    labels, topics = header.labels, header.topics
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


def _spelt(taught: Mapping[str, bool], known: list[str]) -> dict[str, bool]:
    """With the flags spelt as the known ones are, which any new one joins."""
    flags: dict[str, bool] = {}
    for typed, has in taught.items():
        name = flag_named(typed, known)
        if name not in known and not has:
            raise InputError(f"There is no such flag to dismiss. There are: {', '.join(known)}.")
        known += [name] * (name not in known)
        if flags.setdefault(name, has) != has:
            raise InputError(f"Give the flag '{name}' or dismiss it, not both.")
    return flags


def _amended(earlier: Lesson, later: Lesson) -> Lesson:
    return replace(
        later,
        label=later.label or earlier.label,
        topics=earlier.topics if later.topics is None else later.topics,
        ratings=earlier.ratings | later.ratings,
        flags=earlier.flags | later.flags,
        phrase=later.phrase or (earlier.phrase if later.label in (None, earlier.label) else None),
    )


def _require_phrase(batch: Batch, text: int, phrase: str) -> None:
    own = batch.tokens.words[Units.of(batch.tokens).tokens_of(text)]
    if not len(PhraseSet(batch.reader.phrases([phrase])).find(own).starts):
        raise InputError("The phrase is not in the comment. Give some of its words, in a row.")
