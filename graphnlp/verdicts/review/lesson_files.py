"""Reading lessons from a corrected spreadsheet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from graphnlp.errors import InputError, LessonError
from graphnlp.graph.lesson import Lesson
from graphnlp.tables.archives import WORKBOOKS
from graphnlp.tables.columns import ORIGINAL, Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.headings import key, matching
from graphnlp.tables.reading import format_of
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.sheets import READ_TODAY
from graphnlp.tables.table import Table
from graphnlp.tables.targets import listed_topics
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.lessons.teaching import count_overruled
from graphnlp.verdicts.review.classified_files import corrections_in, is_classified, text_columns
from graphnlp.verdicts.review.doubtful import HEADINGS

UNCHANGED, FOREIGN = "not changed", "written by another graph"
"""Why a row of a classified file teaches nothing."""


class LessonFile(NamedTuple):
    lessons: list[Lesson]
    places: list[str]
    """Where each was given, for messages."""
    row_counts: RowCounts

    @contextmanager
    def naming_rows(self) -> Iterator[None]:
        """While its lessons are taught, so that an error says where the faulty one is."""
        try:
            yield
        except LessonError as error:
            error.args = (f"{self.places[error.number]}: {error}",)
            raise


def read_lessons(
    classifier: Classifier,
    table: Table,
    columns: Columns,
    sheet_called: Callable[[str], Table] | None = None,
) -> LessonFile:
    """From the changed cells of a classified file, or else from each row that has an answer.

    A classified file's own labels are read only if they are asked for, or were added to it.
    `sheet_called` reads another sheet of the same file.
    """
    header = classifier.graph.header
    if not is_classified(table, header):
        return _usable(classifier, _answers(classifier, table, columns))
    columns = replace(columns, text=columns.text or text_columns(table, header))
    if columns.label and not key(columns.label).endswith("predicted"):
        return _usable(classifier, _answers(classifier, table, columns))
    found = _changes(classifier, table, columns)
    if sheet_called and (urgent := _urgent_sheet(table, sheet_called)):
        found = _together(found, _changes(classifier, urgent, columns), UNCHANGED)
    if _invites_labels(table):
        answers = _answers(classifier, table, replace(columns, label="label"))
        found = _together(answers, found, "no label")
    return _usable(classifier, found)


def _urgent_sheet(table: Table, sheet_called: Callable[[str], Table]) -> Table | None:
    """It repeats some rows, so they may have been corrected there."""
    if format_of(Path(table.name)) in WORKBOOKS:
        with suppress(InputError):  # it may have been deleted
            return replace(sheet_called(READ_TODAY), name=f"{table.name}, sheet '{READ_TODAY}'")
    return None


def _invites_labels(table: Table) -> bool:
    """As `--doubtful` does, and as a person does who adds the column after the results."""
    label, predicted = matching(table, "label"), matching(table, "predicted")
    shown = [name for name in table.data.column_names if not name.startswith(ORIGINAL)]
    picked = shown[2 : len(HEADINGS)] == HEADINGS[2:]
    return bool(label) and (label > predicted or (picked and not matching(table, "flags")))


def _changes(classifier: Classifier, table: Table, columns: Columns) -> LessonFile:
    lessons: list[Lesson] = []
    places, total = [], RowCounts()
    for number, corrections in enumerate(corrections_in(classifier, table, columns)):
        changed, foreign = corrections.find()
        taught = {row: lesson for row, lesson in changed.items() if lesson}
        lessons += taught.values()
        places += [f"{table.name}, row {table.rows[row]}" for row in taught]
        total += (
            RowCounts(len(table.rows))
            .setting_aside(UNCHANGED, len(table.rows) - len(changed) - foreign)
            .setting_aside("cleared", len(changed) - len(taught))
            .setting_aside(FOREIGN, foreign)
            .of_column(number)
        )
    return LessonFile(lessons, places, total)


def _together(first: LessonFile, second: LessonFile, reason: str) -> LessonFile:
    """From two readings of the same rows. The `first` wins, and set others aside for `reason`."""
    taught = {(each.text, each.question) for each in first.lessons}
    further = sum((each.text, each.question) not in taught for each in second.lessons)
    return LessonFile(
        second.lessons + first.lessons,
        second.places + first.places,
        first.row_counts.setting_aside(reason, -further),
    )


def _answers(classifier: Classifier, table: Table, columns: Columns) -> LessonFile:
    """A column `phrase` names the words that matter."""
    remembered = classifier.graph.header.columns
    if not (columns.context or remembered.context) and matching(table, "question"):
        columns = replace(columns, context="question")
    if matching(table, "phrase"):
        columns = replace(columns, features=("phrase",))
    corpus = read_corpus([table], columns, remembered=remembered)
    lessons = list(map(_lesson, corpus.comments.to_pylist()))
    answered = [bool(each.label or each.topics or each.ratings) for each in lessons]
    return LessonFile(
        list(compress(lessons, answered)),
        [f"{table.name}, row {row}" for row in compress(corpus.rows, answered)],
        corpus.row_counts.setting_aside("no label", answered.count(False)),
    )


def _usable(classifier: Classifier, file: LessonFile) -> LessonFile:
    worded = ~classifier.blank([lesson.text for lesson in file.lessons])
    lessons = list(compress(file.lessons, worded))
    return LessonFile(
        lessons,
        list(compress(file.places, worded)),
        file.row_counts.setting_aside("no comment", len(worded) - len(lessons)).setting_aside(
            "contradicted by a later row", count_overruled(classifier.graph, lessons)
        ),
    )


def _lesson(row: dict[str, Any]) -> Lesson:
    """A cell left blank teaches nothing."""
    ratings = {
        name.removeprefix("rating:"): row[name] for name in row if name.startswith("rating:")
    }
    return Lesson(
        text=row["text"],
        question=row["question"],
        label=row["label"] or None,
        topics=listed_topics(row["topics"]) or None,
        ratings={aspect: rating for aspect, rating in ratings.items() if rating},
        phrase=row.get("feature:phrase") or None,
    )
