"""Putting verdicts right, and forgetting comments."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.base import GraphBase
from graphnlp.errors import InputError
from graphnlp.graph.lesson import Lesson
from graphnlp.tables.columns import Headings, columns_named
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.values import split_words
from graphnlp.verdicts.flagging import flag_names
from graphnlp.verdicts.lessons.new_classes import Allowed
from graphnlp.verdicts.lessons.reach import count_changed
from graphnlp.verdicts.lessons.teaching import (
    renumbered,
    with_lessons,
    with_new_lessons,
    without_last_round,
)

if TYPE_CHECKING:
    from graphnlp.tables.reading import Source
    from graphnlp.tables.table import Table


class Taught(NamedTuple):
    phrases: list[str]
    """Those by which the lesson carries over to other comments."""
    changed: int
    """How many of the graph's stored comments it gives another verdict."""


class Forgotten(NamedTuple):
    comments: int
    lessons: int


class Teaching(GraphBase):
    @property
    def lessons(self) -> list[Lesson]:
        """What it has been taught."""
        return list(self.store.snapshot().lessons)

    @property
    def flags(self) -> list[str]:
        """Those that it can raise."""
        graph = self.store.snapshot()
        return flag_names(graph.header, graph.lessons)

    def teach(
        self,
        text: str,
        label: str | None = None,
        context: str | None = None,
        *,
        phrase: str | None = None,
        topics: Sequence[str] | None = None,
        ratings: Mapping[str, Any] | None = None,
        flags: Sequence[str] | None = None,
        dismiss: Sequence[str] | None = None,
        allow_new: Allowed = False,
    ) -> Taught:
        """Put one comment right, and others like it. `phrase` names the words that matter.

        `flags` are raised, and may be new. Those in `dismiss` are not. A topic may be new too.
        A new label, or a new topic that is spelt much like another, needs `allow_new`.
        """
        raised, dismissed = _names(flags or ()), _names(dismiss or ())
        if set(raised) & set(dismissed):
            raise InputError("Give a flag or dismiss it, not both.")
        lesson = Lesson(
            text=text,
            question=context or "",
            label=label,
            topics=None if topics is None else _names(topics),
            ratings=dict(ratings or {}),
            flags=dict.fromkeys(raised, True) | dict.fromkeys(dismissed, False),
            phrase=phrase,
        )
        (taught,) = self.teach_all([lesson], allow_new=allow_new)
        changed = self.store.read(lambda graph: count_changed(graph, taught))
        return Taught(list(taught.phrases), changed)

    def add_flag(self, name: str, words: str | Sequence[str]) -> list[str]:
        """Raise a flag wherever any of these words or phrases is found. Gives them, as a list."""
        given = split_words(words)
        if not given:
            raise InputError('Give the flag some words, such as "interpreter, sign language".')
        self.teach_all([Lesson(text=each, phrase=each, flags={name: True}) for each in given])
        return given

    def teach_all(self, lessons: Sequence[Lesson], *, allow_new: Allowed = False) -> list[Lesson]:
        """Store all these lessons, or none if one is at fault. Gives them as they were stored."""
        self.store.snapshot()
        with self.store.locked():
            others, taught = with_new_lessons(self.store.snapshot(), lessons, allow_new=allow_new)
            self.store.write_lessons(others + taught)
        return taught

    def undo(self) -> list[Lesson]:
        """Take back the last lesson, or the last file of them. Gives those taken back."""
        self.store.snapshot()
        with self.store.locked():
            kept, undone = without_last_round(self.store.snapshot().lessons)
            self.store.write_lessons(kept)
        return undone

    def teach_file(
        self,
        source: "Source",
        *,
        text: Headings = None,
        label: str | None = None,
        context: str | None = None,
        allow_new: Allowed = False,
        **reading: str | None,
    ) -> RowCounts:
        """Teach the changed cells of a classified file, or each row of another that has an answer.

        `reading` is `sheet` and `encoding`.
        """
        from graphnlp.tables.reading import read_table, with_options
        from graphnlp.verdicts.review.lesson_files import read_lessons

        def read(sheet: str | None) -> "Table":
            options = reading | {"sheet": sheet}
            return read_table(with_options(source, **options), keep_blank_rows=True)

        table = read(reading.get("sheet"))
        columns = columns_named(text=text, label=label, context=context)
        file = self.using(lambda classifier: read_lessons(classifier, table, columns, read))
        if file.lessons:
            with file.naming_rows():
                self.teach_all(file.lessons, allow_new=allow_new)
        return file.row_counts

    def forget(self, text: str, *, progress: Progress = unseen) -> Forgotten:
        """Remove every training comment and lesson with these words, as if never given."""
        from graphnlp.model.rebuilding import without_text
        from graphnlp.tables.copies import plain_text

        self.store.snapshot()
        with self.store.locked():
            old = self.store.snapshot()
            kept = [each for each in old.lessons if plain_text(each.text) != plain_text(text)]
            lessons = kept if kept == old.lessons else renumbered(kept)
            rebuilt = without_text(old, text, progress)
            if rebuilt:
                self.store.write(with_lessons(rebuilt, lessons), progress)
            elif lessons != old.lessons:
                self.store.write_lessons(lessons)
        comments = old.header.comments - (rebuilt or old).header.comments
        if rebuilt or lessons != old.lessons:
            self.store.purge(progress)
        return Forgotten(comments, len(old.lessons) - len(lessons))


def _names(names: Sequence[str]) -> list[str]:
    """A list, or one string with vertical bars."""
    return list(filter(str.strip, names.split("|")) if isinstance(names, str) else names)
