"""Classifying a Spark DataFrame, with the graph broadcast to its executors."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa

from graphnlp.api.graph import Graph, open_graph
from graphnlp.errors import needs_extra
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Sections, Snapshot
from graphnlp.stores.memory import MemoryStore
from graphnlp.stores.store import Location
from graphnlp.tables.columns import Columns, columns_named
from graphnlp.tables.table import Table
from graphnlp.verdicts.files import CommentFile, add_results
from graphnlp.verdicts.policy import Policy, policy_for

with needs_extra("spark"):
    from pyspark.sql import DataFrame
    from pyspark.sql.pandas.types import from_arrow_schema
    from pyspark.sql.types import StructField, StructType


def classify(
    frame: DataFrame,
    graph: Graph | Location,
    *,
    text: str | Sequence[str] = (),
    context: str | None = None,
    **choices: Any,
) -> DataFrame:
    """Every row and column of `frame`, with the columns that `graphnlp classify --output` adds.

    `text` and `context` name columns, by default those that the graph was trained with. `choices`
    are those of `Graph.classify`, such as `method` and `scope`.
    """
    opened = graph if isinstance(graph, Graph) else open_graph(graph)
    columns = columns_named(text=text, context=context)
    job = _Job(opened.store.read(_without_comments), frame.columns, columns, policy_for(**choices))
    shared = frame.sparkSession.sparkContext.broadcast(job)  # pickled now, before it opens a graph

    def classify_partition(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            yield from shared.value.run(pa.Table.from_batches([batch])).to_batches()

    # mapInArrow would read the stop in a heading such as "Q1. Comments" as a path into a struct.
    numbered = frame.toDF(*(f"_{index}" for index in range(len(frame.columns))))
    return numbered.mapInArrow(classify_partition, _result_schema(frame.schema, job))


@dataclass
class _Job:
    """What an executor needs. Each of its workers opens the graph once."""

    sections: Sections
    headings: list[str]
    columns: Columns
    policy: Policy

    @cached_property
    def graph(self) -> Graph:
        return Graph(MemoryStore(PhraseGraph.of(self.sections)))

    def run(self, rows: pa.Table) -> pa.Table:
        table = Table("The DataFrame", rows.rename_columns(self.headings), np.arange(len(rows)))
        file = CommentFile(table.name, self.columns, self.graph.header.columns)
        work = partial(self.graph.tabulate, policy=self.policy, threads=1)
        return add_results(table, file.comments_in(table), work)[0]


def _without_comments(graph: Snapshot) -> Sections:
    """Verdict columns never quote a training comment, so those stay on the driver."""
    sections = graph.all_sections()
    return {name: sections[name] for name in sections if "comments/" not in name}


def _result_schema(given: StructType, job: _Job) -> StructType:
    """From one blank row, which also finds a wrong column or option before any task starts."""
    blank = pa.table([pa.nulls(1, pa.string())] * len(given), names=given.names)
    result = job.run(blank).schema
    added = from_arrow_schema(pa.schema(list(result)[len(given) :])).fields
    taken = {field.name.casefold() for field in added}  # Spark cannot tell Status from status
    kept = [
        StructField(
            name + "_input" * (name.casefold() in taken), own.dataType, own.nullable, own.metadata
        )
        for name, own in zip(result.names, given.fields, strict=False)
    ]
    return StructType([*kept, *added])
