"""From grids of cells, as workbooks and web pages hold them, to one table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from graphnlp.errors import InputError, SeveralSheetsError
from graphnlp.tables.headings import key, quoted
from graphnlp.tables.layout import SAMPLE_ROWS, Header, find_header, joined_headings, names_text
from graphnlp.tables.table import Table, as_text
from graphnlp.tables.typed import typed_column

READ_TODAY = "Read today"
"""The title of the sheet on which `classify` repeats the urgent rows."""


class Merge(NamedTuple):
    """A merged cell, by its first and last row and column."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Sheet:
    header: Header
    rows: list[list[Any]]

    def table(self, name: str) -> Table:
        body, width = self.rows[self.header.end :], len(self.header.headings)
        columns = [typed_column([_cell(row[i]) for row in body]) for i in range(width)]
        return Table(name, self.header.over(columns), np.arange(len(body)) + self.header.end + 1)


def sheet_of(rows: list[list[Any]], merges: Sequence[Merge]) -> Sheet | None:
    """None if it is empty. The rows are of one length, with "" for an empty cell."""
    _fill_down(rows, merges)
    first = [list(map(as_text, row)) for row in rows[:SAMPLE_ROWS]]
    header = find_header(first)
    return Sheet(_with_merged_rows(header, first, merges), rows) if header else None


def titles_called(wanted: str, titles: Sequence[str], name: str) -> list[str]:
    found = [title for title in titles if key(title) == key(wanted)]
    if not found:
        raise InputError(f"{name} has no sheet '{wanted}': give one of {quoted(titles)}.")
    return found


def only_sheet(sheets: Mapping[str, Sheet], name: str) -> Sheet:
    """The only one, else the only one with a `text` column."""
    if not sheets:
        raise InputError(f"{name} is empty: export it again.")
    sheets = {title: sheet for title, sheet in sheets.items() if title != READ_TODAY} or sheets
    titles = [title for title, sheet in sheets.items() if names_text(sheet.header.headings)]
    if len(sheets) > 1 and len(titles) != 1:
        message = f"{name} has several sheets: give --sheet one of {quoted(list(sheets))}."
        raise SeveralSheetsError(message, list(sheets))
    return sheets[(titles or list(sheets))[0]]


def _fill_down(rows: list[list[Any]], merges: Sequence[Merge]) -> None:
    """A merged cell belongs to each row beside it. A row with nothing else only adds height."""
    for top, left, bottom, _ in merges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]


def _with_merged_rows(header: Header, rows: list[list[str]], merges: Sequence[Merge]) -> Header:
    """The header, with the rows that its merged cells reach down to or stand over."""
    top, own = rows[header.start], [merge for merge in merges if merge.top == header.start]
    end = max((merge.bottom + 1 for merge in own), default=0)
    grouped = {i for m in own if m.right > m.left for i in range(m.left, m.right + 1)}
    for row in rows[header.end : header.end + 1]:
        under = {index for index, cell in enumerate(row) if cell}
        if grouped and under == grouped and len(under) < len(row):
            end = max(end, header.end + 1)
    if not header.end < end <= len(rows):
        return header
    lower = [
        ["" if cell == above else cell for cell, above in zip(rows[i], rows[i - 1], strict=True)]
        for i in range(header.start + 1, end)
    ]
    return Header(reduce(joined_headings, lower, top), header.start, end)


def _cell(value: object) -> object:
    """A workbook holds every number as a float."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if value == "" else value
