"""Reading the formats whose cells have types: JSON Lines, Parquet and DataFrames."""

import io
import json
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables.table import BATCH_ROWS, Table, as_text

if TYPE_CHECKING:
    import pandas as pd


def read_json_lines(text: io.TextIOWrapper, name: str) -> Iterator[Table]:
    # A first pass settles the columns and their types, so that every batch has the same.
    kinds: dict[str, pa.DataType] = {}
    for _, records in _json_batches(text, name):
        for field in {field: None for record in records for field in record}:
            kind = typed_column([record.get(field) for record in records]).type
            kinds[field] = _common_type(kinds.get(field, kind), kind)
    if not kinds:
        raise InputError(f"{name} is empty: export it again.")
    for numbers, records in _json_batches(text, name):
        columns = [
            typed_column([r.get(field) for r in records], kind) for field, kind in kinds.items()
        ]
        yield Table(name, pa.table(columns, list(kinds)), np.array(numbers))


def read_parquet(path: Path) -> Iterator[Table]:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        done = 0
        for batch in file.iter_batches(BATCH_ROWS):
            data = pa.Table.from_batches([batch]).replace_schema_metadata()
            yield Table(str(path), data, np.arange(len(data)) + done + 1)
            done += len(data)
        if not done:
            yield Table(str(path), file.schema_arrow.empty_table(), np.arange(0))


def read_frame(frame: "pd.DataFrame") -> Table:
    columns = []
    for _, series in frame.items():
        try:
            columns.append(pa.array(series, from_pandas=True))
        except (pa.ArrowException, OverflowError, UnicodeError):
            columns.append(typed_column(series.astype(object).where(series.notna(), None).tolist()))
    data = pa.Table.from_arrays(columns, names=[str(heading) for heading in frame.columns])
    return Table("The DataFrame", data, np.arange(len(frame)) + 1)


def _json_batches(
    text: io.TextIOWrapper, name: str
) -> Iterator[tuple[list[int], list[dict[str, Any]]]]:
    text.seek(0)
    lines = ((number, line) for number, line in enumerate(text, 1) if line.strip())
    while batch := list(islice(lines, BATCH_ROWS)):
        yield [number for number, _ in batch], [_json_object(*line, name) for line in batch]


def _json_object(number: int, line: str, name: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError(f"{name}, line {number}: JSON Lines needs one whole {{...}} on each line.")
    return record


def typed_column(values: list[Any], kind: pa.DataType | None = None) -> pa.Array:
    """Values in their own type if they share one, and otherwise as text."""
    types = set(map(type, values)) - {type(None)}
    if types == {date, datetime}:  # calamine gives midnight as a date.
        return typed_column(
            [datetime(v.year, v.month, v.day) if type(v) is date else v for v in values]
        )
    if len(types) <= 1 or types == {int, float}:
        try:
            return pa.array(values, kind)
        except (pa.ArrowException, OverflowError, UnicodeError):
            pass
    return pa.array(
        [None if v is None else as_text(v).encode(errors="replace") for v in values], pa.string()
    )


def _common_type(first: pa.DataType, second: pa.DataType) -> pa.DataType:
    schemas = [pa.schema([("cell", kind)]) for kind in (first, second)]
    try:
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except pa.ArrowException:
        return pa.string()
