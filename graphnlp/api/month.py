"""One export, held in memory while a person reads it, corrects it and reports on it."""

import io
import secrets
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.checking import check
from graphnlp.api.graph import Graph
from graphnlp.errors import GraphNLPError, InputError
from graphnlp.evaluation.check import Check
from graphnlp.graph.lesson import Lesson
from graphnlp.report.outline import Outline, Request
from graphnlp.report.writing import Report
from graphnlp.tables.arrow import from_strings
from graphnlp.tables.columns import Columns
from graphnlp.tables.guessing import Roles, columns_of, guess_roles
from graphnlp.tables.questions import Kinds
from graphnlp.tables.reading import read_upload
from graphnlp.tables.table import Table
from graphnlp.tables.workbook_writing import workbook_in_memory
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.files import CommentFile, add_results
from graphnlp.verdicts.policy import policy_for
from graphnlp.verdicts.review.classified_files import is_classified, without_results
from graphnlp.verdicts.review.lesson_files import LessonFile, read_lessons
from graphnlp.verdicts.review.workbook import for_verdicts
from graphnlp.verdicts.review.worklist import Entry, Worklist
from graphnlp.verdicts.review.worklist_queries import Found, Query

MOST_CELLS = 20_000_000


class Download(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class _Correction:
    comment: int | None
    """None for those that came in the file."""
    lessons: list[Lesson]


class Month:
    """Nothing of it is written to disk, but for the lessons that the graph is taught.

    It follows the graph: a verdict is always that of the current revision. Threads may share it.
    """

    def __init__(self, graph: Graph, name: str, content: bytes, sheet: str | None = None) -> None:
        def read(sheet: str | None) -> Table:
            return read_upload(name, content, sheet=sheet, most_cells=MOST_CELLS)

        header, table = graph.header, read(sheet)
        self.waiting: LessonFile | None = None
        """The corrections in a file that was classified before, which `classify` will teach."""
        if is_classified(table, header):
            self.waiting = graph.using(lambda c: read_lessons(c, table, Columns(), read))
            table = without_results(table, header)
        self.graph, self.table, self.columns = graph, table, columns_of(table)
        self.roles = guess_roles(table, self.columns, header.columns)
        self.worklist: Worklist | None = None
        self.corrections: list[_Correction] = []
        self._sample: pa.Table | None = None
        self._teaching = threading.Lock()

    def classify(self, roles: Roles, kind: Kinds = None, progress: Progress = unseen) -> None:
        """With the columns that a person has confirmed, and any kinds of question they overrule."""
        worklist = Worklist(self._file(roles), self.table, roles, policy_for(kind=kind))
        self.graph.using(lambda classifier: worklist.follow(classifier, progress))
        if self.waiting and self.waiting.lessons:
            with self.waiting.naming_rows():
                self._teach(None, self.waiting.lessons)
        self.roles, self.worklist, self.waiting = roles, worklist, None

    def kinds(self) -> dict[str, str | None]:
        """The kind that each question is taken to be, if the graph heeds questions."""
        known = self.graph.store.snapshot().questions
        if not (self.worklist and known.kinds):
            return {}
        given = self.worklist.policy.kinds
        return {each: known.taken(each, given).kind for each in self.worklist.questions if each}

    def find(self, query: Query) -> Found:
        return self.graph.using(lambda classifier: self._classified.find(classifier, query))

    def read(self, comments: Sequence[int], words: str = "") -> list[Entry]:
        """`words` are those of the query that found them."""
        return self.graph.using(lambda c: self._classified.read(c, comments, words))

    def correct(
        self,
        comment: int,
        *,
        label: str | None = None,
        topics: list[str] | None = None,
        flags: Mapping[str, bool] | None = None,
    ) -> None:
        """Teach the graph what is given, and nothing else."""
        text, question = self._classified.wording(comment)
        lesson = Lesson(
            text=text, question=question, label=label, topics=topics, flags=dict(flags or {})
        )
        self._teach(comment, [lesson])

    def undo(self) -> int | None:
        """Take back the last correction that was made here. Gives its comment."""
        with self._teaching:
            if not self.corrections:
                raise InputError("There is no correction to undo.")
            last = self.corrections[-1]
            lessons = self.graph.lessons
            latest = max(lessons, key=lambda lesson: lesson.round, default=None)
            taught = {(lesson.round, lesson.text) for lesson in last.lessons}
            if latest is None or (latest.round, latest.text) not in taught:
                raise GraphNLPError(
                    "The graph has been taught elsewhere since. Correct the comment again instead."
                )
            self.graph.undo()
            return self.corrections.pop().comment

    def draw_sample(self) -> list[dict[str, str]]:
        """Texts and their questions, fresh each time, to be labelled blind."""
        sample = self._sample = self.graph.blind_sample(
            self.table,
            seed=secrets.randbits(32),
            text=self.roles.text,
            context=self.roles.context,
            kind=self._classified.policy.kinds,
        )
        shown = [name for name in ("text", "question") if name in sample.column_names]
        return list(sample.select(shown).to_pylist())

    def check(self, labels: Sequence[str]) -> Check:
        """From a label for each comment of the sample, or "". Reports quote it from now on."""
        if self._sample is None or len(labels) != len(self._sample):
            raise InputError("These labels are not for the sample. Start the check again.")
        labelled = self._sample.drop_columns("label").append_column("label", from_strings(labels))
        return check(Table("The sample", labelled, np.arange(len(labels)) + 1))

    def workbook(self) -> Download:
        """As `classify` writes it."""
        comments, policy = self._file(self.roles).comments_in(self.table), self._classified.policy
        rows, _ = add_results(self.table, comments, partial(self.graph.tabulate, policy=policy))
        content = workbook_in_memory(rows, for_verdicts(self.graph.header, comments))
        return Download(self._name("classified.xlsx"), content)

    def report(self, kind: Literal["html", "xlsx"], **outline: Any) -> Download:
        """The report's page or its workbook. `outline` has more of the fields of `Outline`."""
        asked = Outline(date=self.roles.date, by=self.roles.by, **outline)

        def written(classifier: Classifier) -> bytes:
            files, policy = [self._file(self.roles)], self._classified.policy
            request = Request(classifier, files, policy, self.graph.checked())
            report, file = Report(request, asked), io.BytesIO()
            if kind == "html":
                report.write_page(file, workbook=self._name("report.xlsx"))
            else:
                report.write_workbook(file)
            return file.getvalue()

        return Download(self._name(f"report.{kind}"), self.graph.using(written))

    @property
    def _classified(self) -> Worklist:
        if self.worklist is None:
            raise GraphNLPError("Confirm the file's columns first.")
        return self.worklist

    def _file(self, roles: Roles) -> CommentFile:
        if not roles.text:
            raise InputError("Choose the column that holds the comments.")
        return self.graph.comment_file(self.table, roles.text, roles.context)

    def _teach(self, comment: int | None, lessons: list[Lesson]) -> None:
        with self._teaching:
            self.corrections.append(_Correction(comment, self.graph.teach_all(lessons)))

    def _name(self, ending: str) -> str:
        stem = PurePath(self.table.name.removesuffix(".gz")).stem
        return f"{stem.removesuffix('-classified')}-{ending}"
