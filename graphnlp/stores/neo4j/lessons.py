"""Showing lessons on the phrases that they bear on."""

from collections.abc import Iterable
from typing import Any

from graphnlp.graph.lesson import Lesson
from graphnlp.graph.longest_matches import longest_matches
from graphnlp.graph.snapshot import Snapshot
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units


def changed_notes(
    graph: Snapshot, old: Iterable[Lesson], new: Iterable[Lesson]
) -> list[dict[str, Any]]:
    """The notes that nodes gain and lose. A phrase that the graph lacks is noted on its parts."""
    before, after = _notes(old), _notes(new)
    notes = sorted(before ^ after)
    if not notes:
        return []
    phrases = [phrase for phrase, _ in notes]
    tokens = graph.reader(phrases).read(Texts.of(phrases))
    walk = graph.hierarchy.walk(tokens)
    matches = longest_matches(walk, tokens, Units.of(tokens))
    changes: dict[int, dict[str, Any]] = {}
    for unit, note in enumerate(notes):
        spans = [(matches.firsts[match], matches.lasts[match]) for match in matches.of_unit(unit)]
        for node in {int(walk.phrases[last - first][last]) for first, last in spans}:
            change = changes.setdefault(node, {"node": node, "gained": [], "lost": []})
            change["gained" if note in after else "lost"].append('"{}" means {}'.format(*note))
    return list(changes.values())


def _notes(lessons: Iterable[Lesson]) -> set[tuple[str, str]]:
    return {(phrase, _taught(lesson)) for lesson in lessons for phrase in lesson.phrases}


def _taught(lesson: Lesson) -> str:
    ratings = [f"{name} {rating}" for name, rating in lesson.ratings.items()]
    flags = [name if raised else f"not {name}" for name, raised in lesson.flags.items()]
    parts = [lesson.label, *(lesson.topics or ()), *ratings, *flags]
    return ", ".join(filter(None, parts)) or "no topic"
