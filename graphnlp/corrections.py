"""Teaching from a corrected spreadsheet."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphnlp.api import Graph
from graphnlp.columns import Columns
from graphnlp.errors import InputError, LessonError
from graphnlp.graph.lessons import Lesson
from graphnlp.tables.account import Account
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.headings import matching
from graphnlp.tables.reading import Source, read_table
from graphnlp.tables.targets import listed_topics
from graphnlp.teaching import count_overruled


def teach_file(
    graph: Graph, source: Source, columns: Columns, *, sheet: str | None = None
) -> Account:
    """Teach each row that has an answer. A column `phrase` names the words that matter."""
    table, remembered = read_table(source, sheet=sheet), graph.header.columns
    if not (columns.context or remembered.context) and matching(table, "question"):
        columns = replace(columns, context="question")
    if matching(table, "phrase"):
        columns = replace(columns, features=("phrase",))
    corpus = read_corpus([source], columns, remembered=remembered, sheet=sheet)
    lessons = list(map(_lesson, corpus.comments.to_pylist()))
    answered = np.array([bool(e.label or e.topics or e.ratings) for e in lessons], np.bool_)
    blank = graph.using(lambda classifier: classifier.blank([lesson.text for lesson in lessons]))
    kept = np.flatnonzero(answered & ~blank)
    taught = [lessons[number] for number in kept]
    try:
        graph.teach_all(taught)
    except LessonError as error:
        raise InputError(f"{table.name}, row {corpus.rows[kept[error.number]]}: {error}") from None
    overruled = graph.store.read(lambda snapshot: count_overruled(snapshot, taught))
    return (
        corpus.account.setting_aside("no label", int(np.sum(~answered)))
        .setting_aside("no comment", int(np.sum(answered & blank)))
        .setting_aside("contradicted by a later row", overruled)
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
