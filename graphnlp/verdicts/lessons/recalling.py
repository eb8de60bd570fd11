"""Finding the lessons that bear on a comment."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Ints, offsets_of, runs
from graphnlp._plumbing.interning import Interner
from graphnlp.graph.heads import Head
from graphnlp.graph.lesson import Lesson
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import Range
from graphnlp.tables.questions import plain_question
from graphnlp.tables.values import value_key
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.reader import Reader
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK, NEGATED, REVERSED, Tokens
from graphnlp.text.units import Units

_MOST_SHARING = 3
"""A phrase that was chosen for many lessons carries only the latest of them."""


class LessonMatch(NamedTuple):
    """A lesson that bears on a unit."""

    exact: bool
    share: float
    """How many of the lesson's phrases the unit has; 1 if it has the very same words."""
    lesson: int
    ranges: list[Range]


class Recalled(NamedTuple):
    """Each unit's `LessonMatch`es as columns, the one that should have the last word last."""

    units: Ints
    exact: Bools
    shares: Array
    lessons: Ints
    places: Ints
    """The first and last token of each phrase that was found."""
    bounds: Ints
    """Each match's first row of `places`, and its number of rows."""

    def where(self, chosen: Array) -> "Recalled":
        *columns, places, bounds = self
        return Recalled(*(column[chosen] for column in columns), places, bounds[chosen])  # type: ignore[call-arg]

    def rows_of(self, unit: int) -> range:
        return range(*np.searchsorted(self.units, [unit, unit + 1]))

    def match(self, row: int) -> LessonMatch:
        first, count = self.bounds[row]
        ranges = _merged(self.places[first : first + count].tolist())
        return LessonMatch(bool(self.exact[row]), self.shares[row], int(self.lessons[row]), ranges)


class _Lists(NamedTuple):
    """The lessons that go with each key."""

    keys: Interner
    offsets: Ints
    lessons: Ints

    @classmethod
    def of(cls, lists: dict[int, list[int]]) -> "_Lists":
        sizes = np.array([0, *map(len, lists.values())])
        lessons = np.fromiter(chain.from_iterable(lists.values()), np.int64)
        return cls(Interner.of(np.fromiter(lists, np.int64)), offsets_of(sizes), lessons)

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each key's place among these, once for each of its lessons; and those lessons."""
        numbers = self.keys.find(keys)
        sizes = self.offsets[numbers + 1] - self.offsets[numbers]
        return np.arange(len(keys)).repeat(sizes), self.lessons[runs(self.offsets[numbers], sizes)]


class LessonIndex:
    def __init__(self, lessons: list[Lesson], reader: Reader) -> None:
        self.lessons = lessons
        self._columns: dict[object, Array] = {}
        asked = [each.question for each in lessons]
        plain = {question: plain_question(question) for question in set(asked)}
        self._questions = {q: n for n, q in enumerate(dict.fromkeys(["", *plain.values()]))}
        self._asked = np.array([self._questions[plain[each]] for each in asked], np.int64)

        tokens = reader.read(Texts.of([lesson.text for lesson in lessons]))
        self._longest = int(np.diff(tokens.offsets).max(initial=0))
        by_wording = defaultdict(list)
        for lesson, key in enumerate(Units.of(tokens).fingerprints(tokens, self._longest).tolist()):
            by_wording[key].append(lesson)
        self._by_wording = _Lists.of(by_wording)

        read = map(tuple, reader.phrases([p for lesson in lessons for p in lesson.phrases]))
        carrying = [{next(read) for _ in lesson.phrases} for lesson in lessons]
        self._sizes = np.array(list(map(len, carrying)), np.int64)
        phrases = sorted(set().union(*carrying))
        self._phrases = PhraseSet(phrases)
        owners, keys, _ = self._phrases_in(tokens, Units.of(tokens))
        by_phrase: dict[int, dict[int, None]] = defaultdict(dict)
        for lesson, key in zip(owners.tolist(), keys.tolist(), strict=True):
            if phrases[key >> 1] in carrying[lesson]:
                by_phrase[key][lesson] = None
                if _lists_words(lessons[lesson]):
                    by_phrase[key ^ 1][lesson] = None
        self._by_phrase = _Lists.of({k: self._latest(list(v)) for k, v in by_phrase.items()})

    def column(self, name: object, cell: Callable[[Lesson], int]) -> Array:
        """Something about each lesson, worked out once for each `name`."""
        if name not in self._columns:
            self._columns[name] = np.array(list(map(cell, self.lessons)), np.int64)
        return self._columns[name]

    def classes(self, head: Head) -> Ints:
        """The class that each lesson teaches, or -1."""
        keys = {value_key(name): number for number, name in enumerate(head.classes)}

        def taught(lesson: Lesson) -> int:
            if head.kind == "topic":
                return -1 if lesson.topics is None else int(head.name not in lesson.topics)
            name = lesson.label if head.kind == "label" else lesson.ratings.get(head.name)
            return keys.get(value_key(str(name)), -1) if name else -1

        return self.column((head.kind, head.name), taught)

    def recall(self, batch: Batch, units: Units) -> Recalled | None:
        """The lessons that bear on each unit, if any does."""
        if not self.lessons:
            return None
        exact, carried = self._exact(batch.tokens, units), self._carried(batch.tokens, units)
        pairs, matched = (m.units * len(self.lessons) + m.lessons for m in (carried, exact))
        carried = carried.where(~np.isin(pairs, matched))
        exact.bounds[:, 0] += len(carried.places)
        found = Recalled(*map(np.concatenate, zip(carried, exact, strict=True)))

        questions, codes = batch.inputs.questions
        numbers = np.zeros(len(questions), np.int64)
        for code in np.unique(codes).tolist():
            numbers[code] = self._questions.get(plain_question(questions[code]), 0)
        asked = self._asked[found.lessons]
        order = np.lexsort((found.lessons, asked > 0, found.shares, found.exact, found.units))
        applies = (asked == 0) | (asked == numbers[codes[units.texts[found.units]]])
        return found.where(order[applies[order]]) if applies.any() else None

    def _exact(self, tokens: Tokens, units: Units) -> Recalled:
        found, lessons = self._by_wording.find(units.fingerprints(tokens, self._longest))
        words = np.flatnonzero(~tokens.are(MARK)) if len(found) else found
        firsts = np.searchsorted(words, units.starts[found] + 1)
        lasts = np.searchsorted(words, units.stops[found]) - 1
        ones = np.ones(len(found), np.int64)
        bounds = np.c_[np.arange(len(found)), ones]
        return Recalled(found, ones > 0, 1.0 * ones, lessons, words[np.c_[firsts, lasts]], bounds)

    def _carried(self, tokens: Tokens, units: Units) -> Recalled:
        owners, keys, places = self._phrases_in(tokens, units)
        found, lessons = self._by_phrase.find(keys)
        pairs, phrases = owners[found] * len(self.lessons) + lessons, keys[found] >> 1
        order = np.lexsort((phrases, pairs))
        first_use = np.diff(np.c_[pairs, phrases][order], axis=0, prepend=-1).any(axis=1)
        order = order[first_use]
        pairs, firsts, counts = np.unique(pairs[order], return_index=True, return_counts=True)
        owners, lessons = np.divmod(pairs, len(self.lessons))
        shares, bounds = counts / self._sizes[lessons], np.c_[firsts, counts]
        return Recalled(owners, counts < 0, shares, lessons, places[found[order]], bounds)

    def _phrases_in(self, tokens: Tokens, units: Units) -> tuple[Ints, Ints, Ints]:
        """Each phrase's unit; twice its number, plus 1 if it is negated; and its place."""
        phrases, starts, stops = self._phrases.find(tokens.words)
        owners = np.searchsorted(units.starts, starts) - 1
        negated = (tokens.flags[starts] | tokens.flags[stops - 1]) & (NEGATED | REVERSED) != 0
        inside = stops <= units.stops[owners]
        return owners[inside], (2 * phrases + negated)[inside], np.c_[starts, stops - 1][inside]

    def _latest(self, lessons: Sequence[int]) -> list[int]:
        """Besides those that named the phrase."""
        chosen = [number for number in lessons if not self.lessons[number].phrase]
        return sorted(set(lessons) - set(chosen[:-_MOST_SHARING]))


def _lists_words(lesson: Lesson) -> bool:
    """A flag for "interpreter" is wanted for "no interpreter came" as well."""
    return any(lesson.flags.values()) and not lesson.label and lesson.phrases == [lesson.text]


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1]:
            first, last = merged[-1][0], max(last, merged.pop()[1])
        merged.append((first, last))
    return merged
