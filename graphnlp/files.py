"""Classifying a file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.api import Graph
from graphnlp.arrays import Ints
from graphnlp.columns import Columns
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Coded, Inputs
from graphnlp.progress import Progress, unseen
from graphnlp.tables.account import Account
from graphnlp.tables.arrays import distinct, from_numpy, literal, to_numpy
from graphnlp.tables.corpus import texts_of
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.reading import STANDARD_STREAM, Source, stream_table
from graphnlp.tables.table import Table
from graphnlp.tables.writing import table_writer, with_results
from graphnlp.text.texts import Texts
from graphnlp.threads import streamed
from graphnlp.verdicts.deciding import Policy
from graphnlp.verdicts.verdict import Verdict

Target = str | os.PathLike[str]


def inputs_of(table: Table, columns: Columns, remembered: Columns) -> dict[str, Inputs]:
    """A table's comments, by the heading of their column."""
    named = [name for name in remembered.features if matching(table, name)]
    features = {name: Coded(*distinct(cells_of(table, name))) for name in named}
    no_question = Coded.of(None, len(table.rows), "context")
    return {
        heading: Inputs(
            Texts.from_arrow(texts),
            no_question if questions is None else Coded(*distinct(questions)),
            features,
        )
        for texts, questions, heading in texts_of(table, columns, remembered)
    }


@dataclass(frozen=True)
class Request:
    """What to classify, and how."""

    graph: Graph
    source: Source
    policy: Policy
    text: tuple[str, ...] = ()
    context: str | None = None
    """The column of questions, or one of the graph's. For standard input, any question."""
    sheet: str | None = None
    missed: set[str] = field(default_factory=set)
    """Questions that the graph lacks, with "" for none, from the first batch that has any."""

    def batches(self) -> Iterator[tuple[Table, dict[str, Inputs]]]:
        for table in stream_table(self.source, sheet=self.sheet, keep_blank_rows=True):
            yield table, self.comments_in(table)

    def comments_in(self, table: Table) -> dict[str, Inputs]:
        graph, context = self.graph.store.snapshot(), self.context or ""
        piped = isinstance(self.source, str | os.PathLike) and str(self.source) == STANDARD_STREAM
        for_all = piped or (graph.knows(context) and not matching(table, context))
        columns = Columns(text=self.text, context=None if for_all else self.context)
        comments = inputs_of(table, columns, graph.header.columns)
        if for_all:
            asked = Coded.of(context, len(table.rows), "context")
            comments = {name: replace(each, questions=asked) for name, each in comments.items()}
        if (context or not piped) and not self.missed:
            for each in comments.values():
                answers = np.bincount(each.questions.codes, np.diff(each.texts.offsets))
                self.missed.update(filter(graph.misses, compress(each.questions.values, answers)))
        return comments

    def inputs(self) -> Iterator[Inputs]:
        for _, comments in self.batches():
            yield from comments.values()


def classify_file(
    request: Request, target: Target, *, threads: int | None = None, progress: Progress = unseen
) -> Account:
    """Write every row with its verdict, or with one for each of its text columns."""

    def work(batch: tuple[Table, dict[str, Inputs]]) -> tuple[pa.Table, Account]:
        return with_verdicts(request.graph, *batch, request.policy)

    account = Account()
    with table_writer(target, inputs=[request.source]) as writer:
        for rows, counted in streamed(work, request.batches(), threads):
            writer.write(rows)
            account += counted
            progress("Classifying", account.read, None)
    return account


def with_verdicts(
    graph: Graph, table: Table, comments: dict[str, Inputs], policy: Policy
) -> tuple[pa.Table, Account]:
    """A table's rows, with the columns that classifying adds."""
    if len(comments) > 1 and policy.scope != "review":
        raise InputError("With --scope, classify one column at a time: give one --text.")
    account, results = Account(), {}
    for heading, inputs in comments.items():
        results[heading], rows = graph.tabulate(inputs, policy, threads=1)
        account += _account_of(results[heading], rows)
    kept = table.data if policy.scope == "review" else table.data.take(from_numpy(rows))
    return with_results(kept, by_column(results)), account


def by_column(results: dict[str, pa.Table]) -> dict[str, pa.Array]:
    """The result columns of each text column, named after it if there are several."""
    return {
        f"{heading}: {name}" if len(results) > 1 else name: table[name]
        for heading, table in results.items()
        for name in table.column_names
    }


def explain_file(request: Request) -> Iterator[Verdict]:
    for inputs in request.inputs():
        for row in range(len(inputs)):
            yield request.graph.explain_one(inputs.part(slice(row, row + 1)), request.policy)


def write_doubtful(request: Request, target: Target, *, count: int) -> Account:
    """Write the distinct comments whose label is least sure, with a blank `label` to fill in."""
    graph, policy = request.graph, request.policy
    if not graph.labels or policy.scope != "review":
        raise InputError(
            "--doubtful ranks whole comments by their label, so it needs labels and no --scope."
        )
    account, doubtful = Account(), {}
    for inputs in request.inputs():
        verdicts, rows = graph.tabulate(inputs, policy)
        account += _account_of(verdicts, rows)
        for row, verdict in enumerate(verdicts.select(_DOUBTFUL[3:]).to_pylist()):
            if verdict["status"] != "no-comment":
                text, question = inputs.texts[row], inputs.questions.cell(row)
                doubtful[text, question] = {"text": text, "question": question, **verdict}
        ranked = sorted(doubtful.items(), key=lambda item: (item[1]["probability"] or 0, item[0]))
        doubtful = dict(ranked[:count])
    table = pa.Table.from_pylist(list(doubtful.values()), _DOUBTFUL_SCHEMA)
    question = graph.header.columns.context or "question"
    with table_writer(target, inputs=[request.source]) as writer:
        writer.write(table.rename_columns({"question": question}))
    return account


_DOUBTFUL = ["text", "question", "label", "predicted", "probability", "status", "evidence"]
_DOUBTFUL_SCHEMA = pa.schema(
    [(n, pa.float64() if n == "probability" else pa.string()) for n in _DOUBTFUL]
)


def _account_of(verdicts: pa.Table, rows: Ints) -> Account:
    """`rows` gives each verdict's row. A row is set aside if none of its verdicts has an answer."""
    left = np.ones(len(rows), np.bool_)
    account = Account(int(np.count_nonzero(np.bincount(rows))))
    for status in "no-comment", "no-evidence", "unusable-reply":
        left &= ~to_numpy(pc.equal(verdicts["status"], literal(status)))
        answered = int(np.count_nonzero(np.bincount(rows[left])))
        account = account.setting_aside(status, account.used - answered)
    return account
