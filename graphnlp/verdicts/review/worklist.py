"""A table's comments, numbered, with verdicts that follow the graph."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from graphnlp._plumbing.arrays import Floats
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp._plumbing.threads import streamed
from graphnlp.errors import InputError
from graphnlp.flags.names import URGENT
from graphnlp.graph.inputs import Coded, Inputs
from graphnlp.graph.snapshot import Snapshot
from graphnlp.tables.arrow import map_distinct
from graphnlp.tables.guessing import Roles
from graphnlp.tables.headings import find_column
from graphnlp.tables.table import Table
from graphnlp.tables.values import commonest_spellings
from graphnlp.text.texts import Texts
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.explaining import explain_each
from graphnlp.verdicts.files import CommentFile
from graphnlp.verdicts.policy import Policy
from graphnlp.verdicts.review.worklist_queries import (
    FACETS,
    Found,
    Query,
    find,
    places_of,
    searchable,
)
from graphnlp.verdicts.tabulating import tabulate
from graphnlp.verdicts.verdict import Span, Verdict

MOST_COMMENTS = 250_000
_EVIDENCE = 5
_RESULTS = {"predicted": "label", "predicted_topics": "topic", "flags": "flag"}


@dataclass(frozen=True)
class Entry:
    number: int
    row: int
    """As a spreadsheet shows it."""
    question: str
    group: str
    date: str
    taught: bool
    """Whether the graph has a lesson on these very words."""
    verdict: Verdict
    found: list[Span]
    """The words that were searched for."""


class Worklist:
    """Comments are numbered row by row, and within a row by column."""

    def __init__(self, file: CommentFile, table: Table, roles: Roles, policy: Policy) -> None:
        self.policy = policy
        columns = list(file.comments_in(table).values())
        if len(table.rows) * len(columns) > MOST_COMMENTS:
            raise InputError(f"{table.name} has over {MOST_COMMENTS:,} answers: split it up.")
        self._inputs, self.questions = _row_by_row(columns), sorted(file.questions)
        questions, rows = self._inputs.questions, np.arange(len(table.rows)).repeat(len(columns))
        self._given = pd.DataFrame(
            {
                "row": table.rows[rows],
                "text": map_distinct(searchable, self._inputs.texts.to_arrow()).to_pandas(),
                "question": _one_spelling(np.array(questions.values, object)[questions.codes]),
                "group": _one_spelling(_cells(table, roles.by, "--by")[rows]),
                "date": _cells(table, roles.date, "--date")[rows],
            }
        )
        self._first: pd.DataFrame | None = None
        self._latest: tuple[Snapshot, pd.DataFrame] | None = None
        self._following = threading.Lock()

    def __len__(self) -> int:
        return len(self._inputs)

    def follow(self, classifier: Classifier, progress: Progress = unseen) -> pd.DataFrame:
        """The comments that say something, with this revision's verdicts."""
        with self._following:
            if self._latest is None or self._latest[0] is not classifier.graph:
                found = self._verdicts(classifier, progress)
                first = self._first = found if self._first is None else self._first
                results = list(_RESULTS.values())
                changed = (found[results] != first[results]).any(axis=1)
                margins = self._margins(classifier, found["flag"])
                rows = self._given.join(found).assign(changed=changed, margin=margins)
                rows = rows[(rows["status"] != "no-comment") | (rows["flag"] != "")]
                self._latest = classifier.graph, rows.astype(dict.fromkeys(FACETS, "category"))
            return self._latest[1]

    def find(self, classifier: Classifier, query: Query) -> Found:
        return find(self.follow(classifier), query, classifier.graph.header.followed)

    def read(self, classifier: Classifier, numbers: Sequence[int], words: str) -> list[Entry]:
        """A few comments, with their strongest evidence."""
        wordings = list(map(self.wording, numbers))
        inputs = self._inputs.part(np.array(numbers, np.int64))
        verdicts = explain_each(classifier.verdicts(inputs, self.policy, evidence=True), _EVIDENCE)
        taught = {(lesson.text, lesson.question) for lesson in classifier.lessons}
        given = self._given.iloc[list(numbers)][["row", "question", "group", "date"]]
        return [
            Entry(
                number,
                row,
                question,
                group,
                date,
                wording in taught,
                verdict,
                places_of(words, verdict.text),
            )
            for number, (row, question, group, date), wording, verdict in zip(
                numbers, given.to_numpy().tolist(), wordings, verdicts, strict=True
            )
        ]

    def wording(self, number: int) -> tuple[str, str]:
        """A comment's text and question."""
        if not 0 <= number < len(self):
            raise InputError("The file has no such comment.")
        return self._inputs.texts[number], self._inputs.questions.cell(number)

    def _verdicts(self, classifier: Classifier, progress: Progress) -> pd.DataFrame:
        def classified(rows: slice) -> pa.Table:
            return tabulate(classifier, self._inputs.part(rows), self.policy, threads=1).columns

        progress("Classifying", 0, len(self))
        parts, blocks = [], self._inputs.blocks(classifier.graph.batch_bytes)
        for rows, part in zip(blocks, streamed(classified, blocks, None), strict=True):
            parts.append(part)
            progress("Classifying", rows.stop, len(self))
        found: pd.DataFrame = pa.concat_tables(parts).to_pandas()
        results = {facet: found.get(name, "") for name, facet in _RESULTS.items()}
        return found[["status"]].assign(**results, probability=found.get("probability", np.nan))

    def _margins(self, classifier: Classifier, flags: "pd.Series[str]") -> Floats:
        """How sure each comment's gravest flag is, if that is an urgent one."""
        margins = np.zeros(len(self))
        urgent = np.flatnonzero(flags.str.replace(r"\|.*", "", regex=True).isin(URGENT))
        if len(urgent):
            inputs = self._inputs.part(urgent)
            parts = classifier.map(_gravest_margins, inputs, self.policy, evidence=False)
            margins[urgent] = np.concatenate(parts)
        return np.where(np.isnan(margins), np.inf, np.nan_to_num(margins))  # a person is surest


def _gravest_margins(verdicts: Verdicts) -> list[float]:
    flags = map(verdicts.flagged.of, range(len(verdicts.units)))
    return [next(iter(each.values()))[0].margin for each in flags]


def _row_by_row(columns: list[Inputs]) -> Inputs:
    def woven(cells: Sequence[Texts | list[str]]) -> list[str]:
        return [cell for row in zip(*cells, strict=True) for cell in row]

    def decoded(column: Coded) -> list[str]:
        return [column.values[code] for code in column.codes.tolist()]

    inputs = Inputs.of(
        woven([column.texts for column in columns]),
        woven([decoded(column.questions) for column in columns]),
        {name: woven([decoded(c.features[name]) for c in columns]) for name in columns[0].features},
    )
    return Inputs(inputs.texts, inputs.questions, inputs.features)


def _cells(table: Table, heading: str | None, flag: str) -> np.ndarray:
    if heading is None:
        return np.full(len(table.rows), "", object)
    return np.array(table.strings(find_column(table, heading, flag=flag)).to_pylist(), object)


def _one_spelling(cells: np.ndarray) -> "pd.Series[str]":
    series = pd.Series(cells, dtype=object)
    return series.map(commonest_spellings({str(c): n for c, n in series.value_counts().items()}))
