"""Lessons, laid over any method's judgement. They change no count and no fitted weight."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp.graph.heads import Head
from graphnlp.graph.lesson import Lesson
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import Finding, Range, Reasons, Scores
from graphnlp.tables.values import value_key
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.reader import Reader
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK, NEGATED, REVERSED, Tokens
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import cue_name

CERTAINTY = 4.6
"""The log-odds, about 99 to 1, to which a lesson that matches in full brings its class."""


class LessonMatch(NamedTuple):
    """A lesson that bears on a unit."""

    exact: bool
    share: float
    """How many of the lesson's phrases the unit has; 1 if it has the very same words."""
    asked: bool
    """Whether the lesson was for this question in particular."""
    lesson: int
    ranges: list[Range]


class LessonIndex:
    def __init__(self, lessons: list[Lesson], reader: Reader) -> None:
        self.lessons = lessons
        self._questions = [cue_name("question", lesson.question) for lesson in lessons]
        tokens = reader.read(Texts.of([lesson.text for lesson in lessons]))
        self._longest = int(np.diff(tokens.offsets).max(initial=0))
        self._wordings = Interner.of()
        self._by_wording = defaultdict(list)
        numbers = self._wordings.add(Units.of(tokens).fingerprints(tokens, self._longest))
        for lesson, number in enumerate(numbers.tolist()):
            self._by_wording[number].append(lesson)

        carrying = [set(map(tuple, reader.phrases(lesson.phrases))) for lesson in lessons]
        phrases = sorted(set().union(*carrying))
        self._phrases = PhraseSet(phrases)
        self._sizes = list(map(len, carrying))
        self._by_phrase = defaultdict(set)
        for lesson, (phrase, negated), _ in self._phrases_in(tokens, Units.of(tokens)):
            if phrases[phrase] in carrying[lesson]:
                self._by_phrase[phrase, negated].add(lesson)
                if _lists_words(lessons[lesson]):
                    self._by_phrase[phrase, not negated].add(lesson)

    def recall(self, batch: Batch, units: Units) -> dict[int, list[LessonMatch]]:
        """The lessons that bear on each unit, the one that should have the last word last."""
        if not self.lessons:
            return {}
        tokens, recalled = batch.tokens, defaultdict(list)
        for (unit, lesson), (exact, share, ranges) in self._matches(tokens, units).items():
            asked = self._questions[lesson]
            if asked in ("", cue_name("question", batch.inputs.questions.cell(units.texts[unit]))):
                recalled[unit].append(LessonMatch(exact, share, bool(asked), lesson, ranges))
        return {unit: sorted(recalls) for unit, recalls in recalled.items()}

    def _matches(
        self, tokens: Tokens, units: Units
    ) -> dict[tuple[int, int], tuple[bool, float, list[Range]]]:
        carried: dict[tuple[int, int], dict[int, Range]] = defaultdict(dict)
        for unit, key, found in self._phrases_in(tokens, units):
            for lesson in self._by_phrase.get(key, ()):
                carried[unit, lesson].setdefault(key[0], found)
        matches = {
            (unit, lesson): (False, len(found) / self._sizes[lesson], _merged([*found.values()]))
            for (unit, lesson), found in carried.items()
        }
        numbers = self._wordings.find(units.fingerprints(tokens, self._longest))
        for unit in np.flatnonzero(numbers).tolist():
            own = units.tokens_of(unit)
            words = own.start + np.flatnonzero(tokens.flags[own] & MARK == 0)
            for lesson in self._by_wording[numbers[unit]]:
                matches[unit, lesson] = True, 1.0, [(words[0], words[-1])]
        return matches

    def _phrases_in(
        self, tokens: Tokens, units: Units
    ) -> list[tuple[int, tuple[int, bool], Range]]:
        """Each phrase's unit; which phrase it is and whether it is negated; and where."""
        phrases, starts, stops = self._phrases.find(tokens.words)
        owners = np.searchsorted(units.starts, starts) - 1
        negated = (tokens.flags[starts] | tokens.flags[stops - 1]) & (NEGATED | REVERSED) != 0
        columns = (
            c[stops <= units.stops[owners]].tolist()
            for c in (owners, phrases, negated, starts, stops)
        )
        return [
            (u, (p, n), (start, stop - 1)) for u, p, n, start, stop in zip(*columns, strict=True)
        ]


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


def _class_taught(lesson: Lesson, head: Head) -> int | None:
    if head.kind == "topic":
        return None if lesson.topics is None else int(head.name not in lesson.topics)
    taught = lesson.label if head.kind == "label" else str(lesson.ratings.get(head.name))
    keys, key = list(map(value_key, head.classes)), value_key(taught or "")
    return keys.index(key) if key in keys else None


class TaughtScores(Scores):
    """A lesson closes its share of the gap between the log-odds of its class and certainty."""

    def __init__(
        self, untaught: Scores, lessons: list[Lesson], recalled: dict[int, list[LessonMatch]]
    ) -> None:
        super().__init__(untaught.batch, untaught.units, untaught.head, untaught.log_odds.copy())
        self._untaught, self.judged, self.unusable = untaught, untaught.judged, untaught.unusable
        self._pulls: dict[int, list[tuple[int, float, list[Range]]]] = defaultdict(list)
        for unit, recalls in recalled.items():
            for recall in recalls:
                lesson = lessons[recall.lesson]
                carries = recall.exact or lesson.corrects_label or self.head.kind != "label"
                if carries and (taught := _class_taught(lesson, self.head)) is not None:
                    self._pull(unit, taught, recall)

    def ranking(self, log_odds: Floats) -> Floats:
        return self._untaught.ranking(log_odds)

    def _pull(self, unit: int, taught: int, recall: LessonMatch) -> None:
        log_odds = self.log_odds[unit]
        lead = log_odds[taught] - np.delete(log_odds, taught).max()
        pull = recall.share * max(CERTAINTY - float(lead), 0)
        log_odds[taught] += pull
        self._pulls[unit].append((taught, pull, recall.ranges))

    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        reasons = self._untaught.reasons(unit, chosen, rival)
        findings = list(reasons.findings)
        one_each = np.eye(len(self.head.classes), dtype=np.int64)
        for taught, pull, ranges in self._pulls.get(unit, ()):
            contribution = pull if taught == chosen else -pull if taught == rival else 0.0
            counts = one_each[taught] if self.head.kind == "label" else None
            finding = Finding(ranges, contribution, "lesson", counts)
            findings.insert(0 if taught == chosen else len(findings), finding)
        return reasons._replace(findings=findings)

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        untaught = self._untaught.quotes(chosen, rivals)
        taught = {unit: self.quote(unit, chosen[unit], rivals[unit]) for unit in self._pulls}
        return untaught.replacing(taught)
