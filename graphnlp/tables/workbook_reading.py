"""Reading one sheet of a workbook."""

import re
import zipfile
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from graphnlp.errors import InputError
from graphnlp.tables.headings import key
from graphnlp.tables.layout import SAMPLE_ROWS, Header, find_header, names_text
from graphnlp.tables.table import Table, as_text
from graphnlp.tables.typed import typed_column

MAX_UNPACKED_BYTES = 500_000_000
MAX_CELLS = 100_000_000
LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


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
    columns = [typed_column([_cell(row[i]) for row in body]) for i in range(len(header.headings))]
    data = pa.Table.from_arrays(columns, names=header.headings)
    return Table(str(path), data, np.arange(len(body)) + header.end + 1)


def _sheets(path: Path, wanted: str | None) -> dict[str, tuple[Header, list[list[Any]]]]:
    """The header and rows of the sheet wanted, or of each visible sheet that is not empty."""
    if zipfile.is_zipfile(path):
        _check_size(path)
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
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                _restore_errors(rows, path, title)
                if header := find_header([list(map(as_text, row)) for row in rows[:SAMPLE_ROWS]]):
                    sheets[title] = header, rows
    except CalamineError as error:
        raise InputError(
            f"{path} is damaged, has a password or is not a workbook: save it as XLSX or CSV."
        ) from error
    return sheets


def _restore_errors(rows: list[list[Any]], path: Path, title: str) -> None:
    """Excel takes "-rude staff" for a formula, and shows #NAME?. Other errors become their text."""
    errors = [
        (row, column, cell.value)
        for row, cells in enumerate(rows)
        if CellError in map(type, cells)
        for column, cell in enumerate(cells)
        if isinstance(cell, CellError)
    ]
    formulas = _formulas(path, title) if "#NAME?" in (shown for *_, shown in errors) else {}
    for row, column, shown in errors:
        typed = formulas.get((row, column), "")
        mistaken = shown == "#NAME?" and typed.startswith(("=-", "=+"))
        rows[row][column] = typed[1:] if mistaken else shown


def _formulas(path: Path, title: str) -> dict[tuple[int, int], str]:
    """By row and column. calamine does not read them."""
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        return {}
    import openpyxl

    # It is stricter than calamine about styles. Without the formulas, the errors stay as shown.
    with (
        suppress(TypeError, ValueError, KeyError),
        closing(openpyxl.load_workbook(path, read_only=True)) as book,
    ):
        book[title].reset_dimensions()
        cells = (cell for row in book[title].iter_rows() for cell in row if cell.data_type == "f")
        return {(cell.row - 1, cell.column - 1): str(cell.value) for cell in cells}
    return {}


def _check_size(path: Path) -> None:
    """Refuse a workbook that would exhaust memory: a sheet is held whole, empty cells included."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 1_000_000
            raise InputError(f"{path} unpacks to more than {limit} MB: save it as CSV.")
        for member in archive.namelist():
            with archive.open(member) as file:
                corner = LAST_CELL.search(file.read(4096))
            if corner:
                width = reduce(lambda total, letter: 26 * total + letter - ord("@"), corner[1], 0)
                if width * int(corner[2]) > MAX_CELLS:
                    raise InputError(
                        f"{path} has a sheet that spans more than {MAX_CELLS:,} cells: "
                        "copy the table to a new workbook."
                    )


def _listed(titles: Sequence[str]) -> str:
    return ", ".join(f"'{title}'" for title in titles)


def _cell(value: object) -> object:
    """A workbook holds every number as a float, and an empty cell as ""."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if value == "" else value
