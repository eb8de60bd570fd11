"""Reading lessons from a corrected spreadsheet."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from graphnlp.graph.lesson import Lesson
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.headings import matching
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import Table
from graphnlp.tables.targets import listed_topics
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.teaching import count_overruled


class LessonFile(NamedTuple):
    lessons: list[Lesson]
    places: list[str]
    """Where each was given, for messages."""
    row_counts: RowCounts


def read_lessons(classifier: Classifier, table: Table, columns: Columns) -> LessonFile:
    """One for each row that has an answer. A column `phrase` names the words that matter."""
    remembered = classifier.graph.header.columns
    if not (columns.context or remembered.context) and matching(table, "question"):
        columns = replace(columns, context="question")
    if matching(table, "phrase"):
        columns = replace(columns, features=("phrase",))
    corpus = read_corpus([table], columns, remembered=remembered)
    lessons = list(map(_lesson, corpus.comments.to_pylist()))
    answered = np.array([bool(e.label or e.topics or e.ratings) for e in lessons], np.bool_)
    blank = classifier.blank([lesson.text for lesson in lessons])
    kept = np.flatnonzero(answered & ~blank)
    taught = [lessons[number] for number in kept]
    return LessonFile(
        taught,
        [f"{table.name}, row {row}" for row in corpus.rows[kept]],
        corpus.row_counts.setting_aside("no label", int(np.sum(~answered)))
        .setting_aside("no comment", int(np.sum(answered & blank)))
        .setting_aside("contradicted by a later row", count_overruled(classifier.graph, taught)),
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
