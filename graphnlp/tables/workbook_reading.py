"""Reading one sheet of a workbook."""

import re
from contextlib import closing, suppress
from functools import reduce
from typing import IO, Any
from zipfile import BadZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from graphnlp.errors import InputError
from graphnlp.tables.archives import open_archive
from graphnlp.tables.limits import check_span
from graphnlp.tables.sheets import Merge, Sheet, only_sheet, sheet_of, titles_called
from graphnlp.tables.table import Table

LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def read_workbook(file: IO[bytes], name: str, wanted: str | None) -> Table:
    """The sheet wanted, else the only one with anything in it, else the only one with `text`."""
    if is_zipfile(file):
        _check_size(file, name)
    file.seek(0)
    try:
        return only_sheet(_sheets(file, name, wanted), name).table(name)
    except CalamineError as error:
        raise InputError(
            f"{name} is damaged, has a password or is not a workbook: save it as XLSX or CSV."
        ) from error


def _sheets(file: IO[bytes], name: str, wanted: str | None) -> dict[str, Sheet]:
    """The sheet wanted, or each visible sheet that is not empty."""
    sheets = {}
    with CalamineWorkbook.from_filelike(file) as book:
        titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            titles = titles_called(wanted, book.sheet_names, name)
        for title in titles:
            cells, merges = _load(book, title)
            rows = cells.to_python(skip_empty_area=False, preserve_errors=True)
            _restore_errors(rows, file, title)
            if sheet := sheet_of(rows, merges):
                sheets[title] = sheet
    return sheets


def _load(book: CalamineWorkbook, title: str) -> tuple[CalamineSheet, list[Merge]]:
    try:
        cells = book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:  # in OpenDocument
        return book.get_sheet_by_name(title, load_merged_cells=False), []
    return cells, [Merge(*first, *last) for first, last in cells.merged_cell_ranges]


def _restore_errors(rows: list[list[Any]], file: IO[bytes], title: str) -> None:
    """Excel takes "-rude staff" for a formula, and shows #NAME?. Other errors become their text."""
    errors = [
        (row, column, cell.value)
        for row, cells in enumerate(rows)
        if CellError in map(type, cells)
        for column, cell in enumerate(cells)
        if isinstance(cell, CellError)
    ]
    formulas = _formulas(file, title) if "#NAME?" in (shown for *_, shown in errors) else {}
    for row, column, shown in errors:
        typed = formulas.get((row, column), "")
        mistaken = shown == "#NAME?" and typed.startswith(("=-", "=+"))
        rows[row][column] = typed[1:] if mistaken else shown


def _formulas(file: IO[bytes], title: str) -> dict[tuple[int, int], str]:
    """By row and column. calamine does not read them."""
    import openpyxl

    # It reads only XLSX, and strictly. Without the formulas, the errors stay as shown.
    with (
        suppress(TypeError, ValueError, KeyError, OSError, BadZipFile),
        closing(openpyxl.load_workbook(file, read_only=True)) as book,
    ):
        book[title].reset_dimensions()
        cells = (cell for row in book[title].iter_rows() for cell in row if cell.data_type == "f")
        return {(cell.row - 1, cell.column - 1): str(cell.value) for cell in cells}
    return {}


def _check_size(file: IO[bytes], name: str) -> None:
    with open_archive(file, name) as archive:
        for member in archive.namelist():
            with archive.open(member) as part:
                corner = LAST_CELL.search(part.read(4096))
            if corner:
                width = reduce(lambda total, letter: 26 * total + letter - ord("@"), corner[1], 0)
                check_span(int(corner[2]), width, name)
