"""The report as a workbook, for Excel or Power BI."""

import zipfile
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables.workbook_writing import MAX_ROWS, fill_sheet, new_workbook

_AUTHOR = "graphnlp report"
_SHARES = "share", "low_95", "high_95", "probability", "centre", "lower_limit", "upper_limit"
_FORMATS = {"mean_score": "0.00", "p_value": "0.0E+00"}
_WIDTHS = {
    "text": 90,
    "detail": 130,
    "reason": 50,
    "evidence": 40,
    "topic": 40,
    "question": 40,
    "group": 28,
}


def write_workbook(sheets: dict[str, pd.DataFrame], title: str, file: BinaryIO) -> None:
    if max(map(len, sheets.values())) > MAX_ROWS:
        raise InputError(f"A sheet holds at most {MAX_ROWS:,} rows: report on part of the file.")
    with new_workbook(file, streaming=False) as book:
        book.set_properties({"title": title, "author": _AUTHOR})
        for name, table in sheets.items():
            _add_sheet(book, name, table)


def is_untouched_report(path: Path) -> bool:
    """Whether a file is a report's workbook that nobody has saved since."""
    try:
        with zipfile.ZipFile(path) as archive:
            return f"lastModifiedBy>{_AUTHOR}<".encode() in archive.read("docProps/core.xml")
    except OSError, KeyError, zipfile.BadZipFile:
        return False


def _add_sheet(book: Any, name: str, table: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    for index, column in enumerate(table.columns):
        shown = "0.0%" if column.startswith(_SHARES) else _FORMATS.get(column, "General")
        style = {"num_format": shown, "text_wrap": column == "detail"}
        width = _WIDTHS.get(column, max(len(column) + 4, 20))
        sheet.set_column(index, index, width, book.add_format(style))
    sheet.autofilter(0, 0, len(table), len(table.columns) - 1)
    fill_sheet(book, sheet, [pa.Table.from_pandas(table, preserve_index=False)])
