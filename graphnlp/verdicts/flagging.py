"""Each unit's flags: those of the shipped model, with a graph's lessons laid over them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints, runs
from graphnlp.flags.model import Raised, asks_for_ideas, shipped_model
from graphnlp.flags.names import FLAGS
from graphnlp.graph.header import Header
from graphnlp.graph.lesson import Lesson
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import BETWEEN_QUOTES
from graphnlp.text.reader import Reader
from graphnlp.text.scanning import Pieces
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units
from graphnlp.verdicts.lessons.recalling import Recalled

_ENOUGH_PHRASES = 0.5
"""A comment with this share of a lesson's phrases gets its flags."""


class Stretch(NamedTuple):
    """Some words that raise a flag, in bytes of the batch."""

    start: int
    end: int
    margin: float
    """As in `Raised`, but not a number if a lesson raised it."""


def flag_names(header: Header, lessons: Iterable[Lesson]) -> list[str]:
    """The shipped flags, if the graph is English, and then the user's own."""
    taught = sorted({name for lesson in lessons for name in lesson.flags})
    return list(dict.fromkeys([*FLAGS * header.settings.english, *taught]))


class Flagger:
    def __init__(self, header: Header, lessons: Sequence[Lesson]) -> None:
        self.names = flag_names(header, lessons)
        self._english, self._lessons = header.settings.english, lessons
        self._flagging = np.array([bool(lesson.flags) for lesson in lessons], np.bool_)

    @cached_property
    def _reader(self) -> Reader:
        """Made when first needed, which `predict` never does."""
        return shipped_model().reader()

    def raised(self, batch: Batch, recalled: Recalled | None, kinds: Mapping[str, str]) -> Raised:
        """`recalled` are the lessons that bear on each whole text."""
        texts, asked = batch.tokens.texts, asks_for_ideas(batch.inputs.questions, kinds)
        taught, dismissed, ignored = self._taught(batch, recalled)
        found = [self._untaught(texts, asked, batch.pieces)]
        for flag, stretches in ignored.items():
            data = texts.data.copy()
            for start, end, _ in stretches:
                data[start:end] = ord(" ")
            data.flags.writeable = False
            again = self._untaught(Texts(data, texts.offsets), asked)
            found[0] = found[0].where(found[0].flags != flag)
            found.append(again.where(again.flags == flag))
        raised = Raised.joined(found)
        raised = raised.where(~dismissed[_owners(texts.offsets, raised.starts), raised.flags])
        rows = [(flag, *each) for (_, flag), stretches in taught.items() for each in stretches]
        return Raised.joined([Raised.of(rows), raised])

    def _untaught(self, texts: Texts, asked: Bools, pieces: Pieces | None = None) -> Raised:
        if not self._english:
            return Raised.of([])
        return shipped_model().raised(self._reader.read(texts, pieces), asked)

    def _taught(
        self, batch: Batch, recalled: Recalled | None
    ) -> tuple[dict[tuple[int, int], list[Stretch]], Bools, dict[int, list[Stretch]]]:
        """What raises each text's flags; which are dismissed; and what each flag must ignore.

        A dismissal reaches other comments only by a phrase that the teacher named, since a flag may
        be dismissed because it has been dealt with.
        """
        taught: dict[tuple[int, int], list[Stretch]] = defaultdict(list)
        dismissed = np.zeros((len(batch.inputs), len(self.names)), np.bool_)
        ignored: dict[int, list[Stretch]] = defaultdict(list)
        tokens = batch.tokens
        if not recalled:
            return taught, dismissed, ignored
        for row in np.flatnonzero(self._flagging[recalled.lessons]).tolist():
            text, match = int(recalled.units[row]), recalled.match(row)
            lesson = self._lessons[match.lesson]
            stretches = [
                Stretch(tokens.starts[first], tokens.ends[last], np.nan)
                for first, last in match.ranges
            ]
            for name, has in lesson.flags.items():
                flag = self.names.index(name)
                if has and match.share >= _ENOUGH_PHRASES:
                    taught[text, flag] = stretches
                elif not has and match.exact:
                    taught[text, flag], dismissed[text, flag] = [], True
                elif not has and lesson.phrase:
                    ignored[flag] += stretches
        return taught, dismissed, ignored


class Flagged:
    """A unit has a flag if any of the words that raise it lie there."""

    def __init__(self, names: list[str], raised: Raised, batch: Batch, units: Units) -> None:
        self._names, self._texts, self._size = names, batch.tokens.texts, len(units)
        openings = batch.tokens.texts.offsets[units.texts]
        within = np.flatnonzero(np.diff(units.texts) == 0) + 1
        openings[within] = batch.tokens.starts[units.starts[within] + 1]
        firsts, lasts = (_owners(openings, at) for at in (raised.starts, raised.ends - 1))
        sizes = np.maximum(lasts - firsts, 0) + 1
        holders = runs(firsts, sizes)
        raised = raised.where(np.arange(len(sizes)).repeat(sizes))
        order = np.lexsort((raised.flags, holders))
        self._units, self._raised = holders[order], raised.where(order)

    def of(self, unit: int) -> dict[str, list[Stretch]]:
        """A unit's flags, each with what raised it, the surest first."""
        own = self._raised.where(slice(*np.searchsorted(self._units, [unit, unit + 1])))
        found = defaultdict(list)
        for flag, *stretch in zip(*(column.tolist() for column in own), strict=True):
            found[self._names[flag]].append(Stretch(*stretch))
        return found

    def joined(self) -> Texts:
        """Each unit's flags, joined by a vertical bar."""
        pairs = np.unique(self._units * len(self._names) + self._raised.flags)
        units, flags = np.divmod(pairs, len(self._names))
        names, counts = Texts.of(self._names), np.bincount(units, minlength=self._size)
        return Texts.joining(
            names.data, names.offsets[flags], names.offsets[flags + 1], counts, "|"
        )

    def quotes(self) -> Texts:
        """The words that raised each unit's flags: for each flag in turn, the surest."""
        _, surest = np.unique(
            self._units * len(self._names) + self._raised.flags, return_index=True
        )
        _, starts, ends, _ = self._raised.where(surest)
        counts = np.bincount(self._units[surest], minlength=self._size)
        return Texts.joining(self._texts.data, starts, ends, counts, BETWEEN_QUOTES)


def _owners(openings: Ints, places: Ints) -> Ints:
    return np.searchsorted(openings, places, "right") - 1
