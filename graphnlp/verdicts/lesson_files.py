"""Reading lessons from a corrected spreadsheet."""

from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

from graphnlp.graph.lesson import Lesson
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.headings import key, matching
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import Table
from graphnlp.tables.targets import listed_topics
from graphnlp.verdicts.classified_files import corrections_in, is_classified
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.doubtful import HEADINGS
from graphnlp.verdicts.teaching import count_overruled

UNCHANGED, FOREIGN = "not changed", "written by another graph"
"""Why a row of a classified file teaches nothing."""


class LessonFile(NamedTuple):
    lessons: list[Lesson]
    places: list[str]
    """Where each was given, for messages."""
    row_counts: RowCounts


def read_lessons(classifier: Classifier, table: Table, columns: Columns) -> LessonFile:
    """From the changed cells of a classified file, or else from each row that has an answer.

    A classified file's own labels are read only if they are asked for, or were added to it.
    """
    header = classifier.graph.header
    if not is_classified(table, header):
        return _usable(classifier, _answers(classifier, table, columns))
    if columns.label and not key(columns.label).endswith("predicted"):
        return _usable(classifier, _answers(classifier, table, columns))
    changes = _changes(classifier, table, columns)
    if _invites_labels(table):
        answers = _answers(classifier, table, replace(columns, label="label"))
        changes = _together(changes, answers)
    return _usable(classifier, changes)


def _invites_labels(table: Table) -> bool:
    """As `--doubtful` does, and as a person does who adds the column after the results."""
    label, predicted = matching(table, "label"), matching(table, "predicted")
    picked = table.data.column_names[2 : len(HEADINGS)] == HEADINGS[2:]
    return bool(label) and (label > predicted or (picked and not matching(table, "flags")))


def _changes(classifier: Classifier, table: Table, columns: Columns) -> LessonFile:
    lessons, places, total = [], [], RowCounts()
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


def _together(changes: LessonFile, answers: LessonFile) -> LessonFile:
    """A row that has both a label and a changed cell is counted once."""
    only_changed = len(set(changes.places) - set(answers.places))
    return LessonFile(
        changes.lessons + answers.lessons,
        changes.places + answers.places,
        answers.row_counts.setting_aside("no label", -only_changed),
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
