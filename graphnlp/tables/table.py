"""A user's table, or one batch of it, whatever file it came from."""

import json
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from graphnlp.errors import InputError
from graphnlp.tables.arrow import from_strings, literal, rows_where, whole

BATCH_ROWS = 16_384
_WRITTEN_BY_PYTHON = pa.types.is_nested, pa.types.is_floating, pa.types.is_duration


@dataclass(frozen=True)
class Table:
    name: str
    """What messages call the table."""
    data: pa.Table
    """The cells under their original headings, repeated and blank headings included."""
    rows: NDArray[np.int64]
    """Each row's number as a spreadsheet shows it."""

    def strings(self, index: int) -> pa.Array:
        """A column as text, with "" for a missing value."""
        return as_strings(self.data.column(index))

    def where(self, keep: NDArray[np.bool_]) -> "Table":
        return Table(self.name, rows_where(self.data, keep), self.rows[keep])

    def cell_error(self, position: int, column: str, problem: str) -> InputError:
        return InputError(f"{self.name}, row {self.rows[position]}, column '{column}': {problem}")


def as_strings(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A column of any type as the text that a CSV file would hold."""
    cells = whole(column)
    if any(fits(cells.type) for fits in _WRITTEN_BY_PYTHON):
        return from_strings(map(as_text, cells.to_pylist()))
    try:
        text = cells.cast(pa.string())
    except pa.ArrowException:
        return from_strings(map(as_text, cells.to_pylist()))
    if pa.types.is_timestamp(cells.type):
        text = pc.replace_substring_regex(text, r"( 00:00:00)?(\.0+)?$", "", max_replacements=1)
    return text.fill_null(literal("")) if text.null_count else text


def as_text(value: object) -> str:
    if value is None or value != value:  # NaN is how pandas writes a missing value.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return "|".join(map(as_text, value))
    if isinstance(value, dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
