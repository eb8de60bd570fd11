"""The one loop that reads a file of comments, and writes it back with columns of results."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.output import STANDARD_STREAM, Target
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp._plumbing.threads import streamed
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Coded, Inputs
from graphnlp.tables.arrow import distinct, from_numpy, whole
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import texts_of
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.reading import Source, stream_table
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import Table
from graphnlp.tables.workbook_writing import WorkbookDesign
from graphnlp.tables.writing import table_writer, with_results
from graphnlp.text.texts import Texts
from graphnlp.verdicts.unfamiliar import sample_of

_MOST_QUESTIONS = 50


class Results(NamedTuple):
    """What was made of one text column of a batch."""

    columns: pa.Table
    row_counts: RowCounts
    rows: Ints | None = None
    """The row that each result is about, unless there is one for each."""


@dataclass(frozen=True)
class CommentFile:
    source: Source
    named: Columns
    """`context` is the column of questions, or else the one question that every row answers."""
    remembered: Columns = field(default_factory=Columns)
    is_question: Callable[[str], bool] = lambda context: False
    questions: set[str] = field(default_factory=set)
    """Some of those that were answered in the batches so far, with "" for none."""
    sample: list[str] = field(default_factory=list)
    """Some texts of the first batch that has any."""
    headings: set[str] = field(default_factory=set)
    """Those of the columns of comments, once a batch has been read."""

    def batches(self) -> Iterator[tuple[Table, dict[str, Inputs]]]:
        for table in stream_table(self.source, keep_blank_rows=True):
            yield table, self.comments_in(table)

    def inputs(self) -> Iterator[Inputs]:
        for _, comments in self.batches():
            yield from comments.values()

    def comments_in(self, table: Table) -> dict[str, Inputs]:
        """By the heading of their column."""
        context, size = self.named.context or "", len(table.rows)
        piped = isinstance(self.source, str | os.PathLike) and str(self.source) == STANDARD_STREAM
        for_all = piped or (self.is_question(context) and not matching(table, context))
        named = replace(self.named, context=None) if for_all else self.named
        given = [name for name in self.remembered.features if matching(table, name)]
        features = {name: Coded(*distinct(cells_of(table, name))) for name in given}
        comments = {}
        for texts, cells, heading in texts_of(table, named, self.remembered):
            if for_all or cells is None:
                questions = Coded.of(context, size, "context")
            else:
                questions = Coded(*distinct(cells))
            inputs = comments[heading] = Inputs(Texts.from_arrow(texts), questions, features)
            if (context or not piped) and len(self.questions) < _MOST_QUESTIONS:
                answers = np.bincount(questions.codes, np.diff(inputs.texts.offsets))
                self.questions.update(compress(questions.values, answers))
        self.headings.update(comments)
        if not self.sample:
            self.sample.extend(sample_of([inputs.texts for inputs in comments.values()]))
        return comments


def write_with_results(
    file: CommentFile,
    target: Target,
    work: Callable[[Inputs], Results],
    *,
    stage: str,
    threads: int | None = 1,
    progress: Progress = unseen,
    design: WorkbookDesign | None = None,
) -> RowCounts:
    total = RowCounts()
    with table_writer(target, inputs=[file.source], design=design) as write:
        for rows, counts in streamed(lambda b: add_results(*b, work), file.batches(), threads):
            write(rows)
            total += counts
            progress(stage, total.read, None)
    return total


def add_results(
    table: Table, comments: dict[str, Inputs], work: Callable[[Inputs], Results]
) -> tuple[pa.Table, RowCounts]:
    """A batch's rows with the results of each text column, named after it if there are several."""
    kept, total = table.data, RowCounts()
    added: dict[str, pa.Array] = {}
    for number, (heading, inputs) in enumerate(comments.items()):
        columns, counts, rows = work(inputs)
        if rows is not None:
            if len(comments) > 1:
                raise InputError("With --scope, classify one column at a time: give one --text.")
            kept = kept.take(from_numpy(rows))
        prefix = f"{heading}: " if len(comments) > 1 else ""
        added |= {prefix + name: columns[name] for name in columns.column_names}
        total += counts.of_column(number)
    return with_results(kept, added), total


def inputs_from(comments: pa.Table, features: Sequence[str]) -> Inputs:
    """From the comments of a `Corpus`, with those of the features that they have."""
    given = [name for name in features if f"feature:{name}" in comments.column_names]
    return Inputs(
        Texts.from_arrow(whole(comments["text"])),
        Coded(*distinct(comments["question"])),
        {name: Coded(*distinct(comments[f"feature:{name}"])) for name in given},
    )
