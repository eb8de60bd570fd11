"""Reading the formats whose cells have types: workbooks, JSON Lines, Parquet and DataFrames."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from graphnlp.errors import InputError
from graphnlp.tables.headings import key
from graphnlp.tables.layout import SAMPLE_ROWS, Header, find_header, names_text
from graphnlp.tables.table import BATCH_ROWS, Table, as_text

if TYPE_CHECKING:
    import pandas as pd

MAX_UNPACKED_BYTES = 500_000_000


def read_workbook(path: Path, sheet: str | None) -> Table:
    """The sheet named, else the only one with anything in it, else the only one with `text`."""
    sheets = _sheets(path, sheet)
    if not sheets:
        raise InputError(f"{path} is empty: export it again.")
    titles = [title for title, (header, _) in sheets.items() if names_text(header.headings)]
    if len(sheets) > 1 and len(titles) != 1:
        raise InputError(f"{path} has several sheets: give --sheet one of {_listed(list(sheets))}.")
    header, rows = sheets[(titles or list(sheets))[0]]
    body = rows[header.end :]
    columns = [_column([_cell(row[i]) for row in body]) for i in range(len(header.headings))]
    data = pa.Table.from_arrays(columns, names=header.headings)
    return Table(str(path), data, np.arange(len(body)) + header.end + 1)


def read_json_lines(text: io.TextIOWrapper, name: str) -> Iterator[Table]:
    # A first pass settles the columns and their types, so that every batch has the same.
    kinds: dict[str, pa.DataType] = {}
    for _, records in _json_batches(text, name):
        for field in {field: None for record in records for field in record}:
            kind = _column([record.get(field) for record in records]).type
            kinds[field] = _common_type(kinds.get(field, kind), kind)
    if not kinds:
        raise InputError(f"{name} is empty: export it again.")
    for numbers, records in _json_batches(text, name):
        columns = [_column([r.get(field) for r in records], kind) for field, kind in kinds.items()]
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
            columns.append(_column(series.astype(object).where(series.notna(), None).tolist()))
    data = pa.Table.from_arrays(columns, names=[str(heading) for heading in frame.columns])
    return Table("The DataFrame", data, np.arange(len(frame)) + 1)


def _sheets(path: Path, wanted: str | None) -> dict[str, tuple[Header, list[list[Any]]]]:
    """The header and rows of the sheet wanted, or of each visible sheet that is not empty."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1_000_000
                raise InputError(f"{path} unpacks to more than {limit} MB: save it as CSV.")
    sheets = {}
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            if wanted is not None:
                titles = [title for title in book.sheet_names if key(title) == key(wanted)]
                if not titles:
                    options = _listed(book.sheet_names)
                    raise InputError(f"{path} has no sheet '{wanted}': give one of {options}.")
            for title in titles:
                sheet = book.get_sheet_by_name(title, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False)
                if header := find_header([list(map(as_text, row)) for row in rows[:SAMPLE_ROWS]]):
                    sheets[title] = header, rows
    except CalamineError as error:
        raise InputError(
            f"{path} is damaged, has a password or is not a workbook: save it as XLSX or CSV."
        ) from error
    return sheets


def _listed(titles: Sequence[str]) -> str:
    return ", ".join(f"'{title}'" for title in titles)


def _cell(value: object) -> object:
    """A workbook holds every number as a float, and an empty cell as ""."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if value == "" else value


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


def _column(values: list[Any], kind: pa.DataType | None = None) -> pa.Array:
    """Values in their own type if they share one, and otherwise as text."""
    types = set(map(type, values)) - {type(None)}
    if types == {date, datetime}:  # calamine gives midnight as a date.
        return _column([datetime(v.year, v.month, v.day) if type(v) is date else v for v in values])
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
