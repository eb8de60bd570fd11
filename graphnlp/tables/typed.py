"""Columns whose cells have types, and reading them from Parquet and DataFrames."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import IO, TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from graphnlp.tables.table import BATCH_ROWS, Table, as_text

if TYPE_CHECKING:
    import pandas as pd


def read_parquet(source: IO[bytes], name: str) -> Iterator[Table]:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False) as file:
        done = 0
        for batch in file.iter_batches(BATCH_ROWS):
            data = pa.Table.from_batches([batch]).replace_schema_metadata()
            yield Table(name, data, np.arange(len(data)) + done + 1)
            done += len(data)
        if not done:
            yield Table(name, file.schema_arrow.empty_table(), np.arange(0))


def read_frame(frame: "pd.DataFrame") -> Table:
    columns = []
    for _, series in frame.items():
        try:
            columns.append(pa.array(series, from_pandas=True))
        except pa.ArrowException, OverflowError, UnicodeError:
            columns.append(typed_column(series.astype(object).where(series.notna(), None).tolist()))
    data = pa.Table.from_arrays(columns, names=[str(heading) for heading in frame.columns])
    return Table("The DataFrame", data, np.arange(len(frame)) + 1)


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
        except pa.ArrowException, OverflowError, UnicodeError:
            pass
    return pa.array(
        [None if v is None else as_text(v).encode(errors="replace") for v in values], pa.string()
    )
