"""Making a sheet pleasant to work in: widths, wrapping, filters and drop-down lists."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.tables.arrow import to_numpy
from graphnlp.tables.columns import ORIGINAL
from graphnlp.tables.table import as_strings

_NARROWEST, _WIDEST, _WIDEST_HEADING = 12, 70, 24
_LISTS = "Lists"
"""The hidden sheet for drop-down lists that cannot be written into their cells."""
_PLAIN_LIST = re.compile(r"[\w ,-]{,255}")


class Choices(NamedTuple):
    """A column's drop-down list."""

    values: Sequence[str]
    only: bool = True
    """Whether anything else is refused."""


def lay_out(
    book: Any, sheet: Any, first: pa.Table, choices: Mapping[str, Choices], folded: range
) -> None:
    """Before any cell is written. The `first` batch of rows decides the widths."""
    headings = first.column_names
    sheet.set_row(0, None, book.add_format({"bold": True, "text_wrap": True, "bottom": 1}))
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    for index, heading in enumerate(headings):
        hidden = heading.startswith(ORIGINAL) and heading.removeprefix(ORIGINAL) in choices
        width = _width(heading, first.column(index))
        outline = {"level": int(index in folded), "collapsed": index - 1 in folded[-1:]}
        options = {"hidden": hidden or index in folded, **outline}
        # A hidden cell that wraps would still make its row tall.
        sheet.set_column(index, index, width, None if options["hidden"] else wrapped, options)


def add_controls(
    book: Any, sheet: Any, headings: list[str], rows: int, choices: Mapping[str, Choices]
) -> None:
    """Filters and drop-down lists; and a colour for each cell that differs from its original."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    sheet.autofilter(0, 0, rows, max(len(headings) - 1, 0))
    for index, heading in enumerate(headings if rows else ()):
        cells = 1, index, rows, index
        if offered := choices.get(heading):
            rule = {"source": _source(book, offered.values), "show_error": offered.only}
            sheet.data_validation(*cells, {"validate": "list", **rule})
        if offered and ORIGINAL + heading in headings:
            now, before = (
                xl_rowcol_to_cell(1, headings.index(h + heading)) for h in ("", ORIGINAL)
            )
            rule = {
                "criteria": f"={now}<>{before}",
                "format": book.add_format({"bg_color": "#FFF1A8"}),
            }
            sheet.conditional_format(*cells, {"type": "formula", **rule})


def _width(heading: str, cells: pa.ChunkedArray) -> float:
    """Enough for most of the cells that hold anything."""
    lengths = to_numpy(pc.utf8_length(as_strings(cells)))
    usual = np.percentile(lengths[lengths > 0], 90) if lengths.any() else 0
    return float(
        np.clip(max(usual + 2, min(len(heading) + 4, _WIDEST_HEADING)), _NARROWEST, _WIDEST)
    )


def _source(book: Any, values: Sequence[str]) -> list[str] | str:
    if _PLAIN_LIST.fullmatch(",".join(values)) and not any("," in value for value in values):
        return list(values)
    lists = book.get_worksheet_by_name(_LISTS) or book.add_worksheet(_LISTS)
    lists.hide()
    start = 0 if lists.dim_rowmax is None else lists.dim_rowmax + 1
    for row, value in enumerate(values, start):
        write_text(lists, (row, 0), value)
    return f"={_LISTS}!$A${start + 1}:$A${start + len(values)}"


def write_text(sheet: Any, cell: tuple[int, int], text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(*cell, text[0], text[1], text[2:])  # Else it is taken for XML.
    elif text:
        sheet.write_string(*cell, text)
